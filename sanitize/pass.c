/* What the rules share: the state of the pass, and the ways of putting text around a phrase. */
#include "sanitize/pass.h"

#include <string.h>

/* The most tokens that are ever copied, and the most parts of a type that is ever spelt out. They
 * keep the output linear in the input. */
static constexpr int COPY_LIMIT = 128;
static constexpr int TYPE_LIMIT = 32;

typedef struct {
    guint32 token;
    FxLayer layer;
    const char *text;
} Closing;

/* The last of these options holds. */
static bool overflow_wraps(const FxTarget *target)
{
    static const char *const defining[] = {"-fwrapv", "-fno-strict-overflow", nullptr};
    static const char *const undefining[] = {"-fno-wrapv", "-fstrict-overflow", "-ftrapv", nullptr};
    bool wraps = false;
    for (const char *const *flag = target->flags; *flag; flag++)
        wraps = g_strv_contains(defining, *flag) || (wraps && !g_strv_contains(undefining, *flag));
    return wraps;
}

void fx_pass_init(FxPass *pass, const FxSyntax *syntax, const FxSwitches *switches, FxEdits *edits)
{
    const FxTarget *target = syntax->target;
    *pass = (FxPass){
        .syntax = syntax,
        .text = syntax->text,
        .target = target,
        .edits = edits,
        .faults = fx_fault_table_new(target),
        .crowding = fx_crowding_new(target),
        .switches = switches,
        .origins = fx_origins_find(syntax),
        .wraps = overflow_wraps(target),
        .is_quiet = g_strv_contains(target->flags, "-w"),
        .has_builtins =
            target->compiler == FX_COMPILER_CLANG ||
            (target->compiler == FX_COMPILER_GCC && fx_target_number(target, "__GNUC__") >= 5),
        .strings = g_string_chunk_new(1 << 16),
        .closings = g_array_new(false, false, sizeof(Closing)),
        .warned = g_hash_table_new(g_str_hash, g_str_equal),
    };
}

void fx_pass_finish(FxPass *pass)
{
    for (guint i = pass->closings->len; i > 0; i--) {
        const Closing *closing = &g_array_index(pass->closings, Closing, i - 1);
        fx_edits_after(pass->edits, closing->layer, closing->token, "%s", closing->text);
    }
    fx_fault_table_declare(pass->faults, fx_edits_prologue(pass->edits));
    fx_crowding_finish(pass->crowding, fx_edits_prologue(pass->edits));
    fx_fault_table_free(pass->faults);
    g_hash_table_unref(pass->origins);
    g_string_chunk_free(pass->strings);
    g_array_unref(pass->closings);
    g_hash_table_unref(pass->warned);
}

bool fx_pass_wants(const FxPass *pass, FxCheck check, guint32 token)
{
    return (fx_switches_at(pass->switches, pass->function, token) & check) != 0;
}

const char *fx_pass_format(FxPass *pass, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *string = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(pass->strings, string);
}

const char *fx_pass_new_name(FxPass *pass)
{
    return fx_pass_format(pass, "__fx%u", pass->names++);
}

/* What is left of `room` after one for each part of a type; the count stops below 0. */
static int room_after(CXType type, int room)
{
    if (type.kind == CXType_Invalid || room < 0)
        return room;
    type = clang_getCanonicalType(type);
    room = room_after(clang_getPointeeType(type), room - 1);
    room = room_after(clang_getArrayElementType(type), room);
    room = room_after(clang_Type_getValueType(type), room);
    room = room_after(clang_getResultType(type), room);
    for (int i = 0; room >= 0 && i < clang_getNumArgTypes(type); i++)
        room = room_after(clang_getArgType(type, (unsigned)i), room);
    return room;
}

static const char *abridged_name(FxPass *pass, CXType type)
{
    if (type.kind == CXType_ConstantArray)
        return fx_pass_format(pass, "(...)[%lld]", clang_getArraySize(type));
    return clang_getArrayElementType(type).kind == CXType_Invalid ? "(...)" : "(...)[]";
}

/* libclang names a type without a tag by its place: "struct (unnamed at view.c:1:9)". */
const char *fx_pass_type_name(FxPass *pass, CXType type)
{
    if (room_after(type, TYPE_LIMIT) < 0)
        return abridged_name(pass, type);
    CXString spelling = clang_getTypeSpelling(type);
    g_autoptr(GString) name = g_string_new(clang_getCString(spelling));
    clang_disposeString(spelling);
    for (const char *start; (start = strstr(name->str, "(unnamed "));) {
        gssize position = start - name->str;
        g_string_erase(name, position, (gssize)strcspn(start, ")") + 1);
        g_string_insert(name, position, "{...}");
    }
    return g_string_chunk_insert(pass->strings, name->str);
}

void fx_pass_warn(FxPass *pass, guint32 token, const char *message)
{
    const FxToken *place = &pass->text->tokens[token];
    const char *key =
        fx_pass_format(pass, "%u %u %u %s", place->source, place->line, place->column, message);
    if (g_hash_table_add(pass->warned, (gpointer)key))
        fx_text_warn(pass->text, token, "%s", message);
}

void fx_pass_begin_helper(FxPass *pass)
{
    pass->helper_sites = g_array_new(false, false, sizeof(gsize));
}

const char *fx_pass_end_helper(FxPass *pass, const char *type, const char *parameters,
                               const char *body, const char *arguments)
{
    g_autoptr(GArray) sites = g_steal_pointer(&pass->helper_sites);
    g_autoptr(GString) definition = g_string_new("(");
    g_autoptr(GString) numbers = g_string_new(nullptr);
    for (guint i = 0; i < sites->len; i++) {
        g_string_append_printf(definition, "unsigned long site%u,", i);
        g_string_append_printf(numbers, "%zu,", g_array_index(sites, gsize, i));
    }
    g_string_append_printf(definition, "%s){%s}", parameters, body);
    return fx_pass_format(pass, "%s(%s%s)",
                          fx_crowding_helper(pass->crowding, type, definition->str), numbers->str,
                          arguments);
}

const char *fx_pass_report(FxPass *pass, FxFaultSite site)
{
    gsize number = fx_fault_table_add(pass->faults, &site);
    GArray *sites = pass->helper_sites;
    g_autofree char *text =
        sites ? g_strdup_printf("site%u", sites->len) : g_strdup_printf("%zu", number);
    if (sites)
        g_array_append_val(sites, number);
    g_autofree char *call = fx_fault_call(&site, text);
    return g_string_chunk_insert(pass->strings, call);
}

const char *fx_pass_check(FxPass *pass, const char *condition, FxFaultSite site)
{
    return fx_pass_format(pass, "if(%s)%s;", condition, fx_pass_report(pass, site));
}

static void close_later(FxPass *pass, FxLayer layer, guint32 token, const char *text)
{
    Closing closing = {token, layer, text};
    g_array_append_val(pass->closings, closing);
}

void fx_pass_wrap_tokens(FxPass *pass, guint32 first, guint32 last, const char *opening,
                         const char *closing)
{
    fx_edits_before(pass->edits, FX_LAYER_CHECK, first, "%s", opening);
    close_later(pass, FX_LAYER_CHECK, last, closing);
}

/* MC/DC's text goes around checks, unless the checked phrase begins or ends with a decision of its
 * own, as in `a[x && y]`. */
static FxLayer layer_at(const FxPhrase *phrase, guint32 edge)
{
    return fx_phrase_has_decision_at(phrase, edge) ? FX_LAYER_ASSIGNMENT : FX_LAYER_CHECK;
}

void fx_pass_wrap(FxPass *pass, FxPhrase *phrase, const char *opening, const char *closing)
{
    fx_edits_before(pass->edits, layer_at(phrase, phrase->first), phrase->first, "%s", opening);
    close_later(pass, layer_at(phrase, phrase->last), phrase->last, closing);
    phrase->is_enclosed = true;
}

void fx_pass_remove(FxPass *pass, guint32 first, guint32 last)
{
    for (guint32 token = first; token <= last; token++)
        fx_edits_replace(pass->edits, token, " ");
}

const char *fx_pass_copy(FxPass *pass, const FxPhrase *phrase)
{
    if (phrase->last - phrase->first >= COPY_LIMIT)
        return nullptr;
    g_autoptr(GString) copy = g_string_new(nullptr);
    for (guint32 token = phrase->first; token <= phrase->last; token++) {
        if (pass->text->tokens[token].symbol == ';')
            return nullptr;
        g_string_append_c(g_string_append(copy, fx_text_spelling(pass->text, token)), ' ');
    }
    return g_string_chunk_insert(pass->strings, copy->str);
}

const char *fx_pass_atom(FxPass *pass, const FxPhrase *phrase)
{
    const FxPhrase *leaf = fx_phrase_bare(phrase);
    if (leaf->kind != FX_PHRASE_LEAF || leaf->first != leaf->last ||
        !(leaf->variable ? leaf->variable->is_ordinary : leaf->is_constant))
        return nullptr;
    const char *spelling = fx_text_spelling(pass->text, leaf->first);
    if (!phrase->integer.bits || g_strcmp0(phrase->integer.name, leaf->integer.name) == 0)
        return spelling;
    return leaf->integer.bits ? fx_pass_format(pass, "((%s)%s)", phrase->integer.name, spelling)
                              : nullptr;
}

const char *fx_pass_type_of(FxPass *pass, const char *prefix, const FxPhrase *phrase)
{
    if (pass->has_builtins)
        return "__auto_type";
    const char *copy = fx_pass_copy(pass, phrase);
    if (!copy) {
        fx_pass_warn(pass, phrase->first,
                     "this operand is too complex to be checked with this compiler");
        return nullptr;
    }
    /* The conditional makes an array or a function a pointer. */
    return fx_pass_format(pass, "__typeof__(1?%s(%s):0)", prefix, copy);
}

const char *fx_guard_value(FxPass *pass, const FxPhrase *operand)
{
    const char *atom = fx_pass_atom(pass, operand);
    return atom ? atom : fx_pass_new_name(pass);
}

static const char *guard_type(FxPass *pass, const FxPhrase *operand)
{
    if (operand->integer.bits)
        return operand->integer.name;
    /* Storing an x87 value as a double would round it. */
    if (fx_phrase_is_floating(operand) && operand->type.kind <= CXType_Double &&
        fx_target_number(pass->target, "__FLT_EVAL_METHOD__") == 2)
        return "long double";
    return fx_pass_type_of(pass, "", operand);
}

void fx_guard(FxPass *pass, FxPhrase *operand, const char *value, const char *check)
{
    if (fx_pass_atom(pass, operand)) {
        fx_pass_wrap(pass, operand, fx_pass_format(pass, "({%s", check), ";})");
        return;
    }
    const char *type = guard_type(pass, operand);
    if (type)
        fx_pass_wrap(pass, operand, fx_pass_format(pass, "({%s %s=(", type, value),
                     fx_pass_format(pass, ");%s%s;})", check, value));
}
