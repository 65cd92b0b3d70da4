/* The text that libclang is given. */
#include "instrument/view.h"

#include <string.h>

#include "common/each.h"
#include "instrument/atomics.h"

typedef struct {
    const char *name;
    const char *text;
    bool exact;
} StandIn;

/* C23's keywords and its va_start, for a parse as C17. */
static const StandIn keywords[] = {
    {"__builtin_c23_va_start", "__builtin_va_start", true},
    {"alignas", "_Alignas", true},
    {"alignof", "_Alignof", true},
    {"auto", "__auto_type", true},
    {"bool", "_Bool", true},
    {"constexpr", "const", true},
    {"false", "((_Bool)0)", true},
    {"nullptr", "((void *)0)", true},
    {"static_assert", "_Static_assert", true},
    {"thread_local", "_Thread_local", true},
    {"true", "((_Bool)1)", true},
    {"typeof", "__typeof__", true},
    {"typeof_unqual", "__typeof_unqual__", true},
};

/* gcc's own types. */
static const StandIn types[] = {
    {"_Float32", "float", true},        {"_Float64", "double", true},
    {"_Float32x", "double", true},      {"_Float64x", "long double", true},
    {"__float80", "long double", true}, {"_Float128", "long double", false},
    {"__ibm128", "long double", false}, {"_Decimal32", "float", false},
    {"_Decimal64", "double", false},    {"_Decimal128", "long double", false},
};

/* The endings of their constants. */
static const char *const suffixes[] = {"f32", "f64", "f128", "f32x", "f64x", "df", "dd", "dl", "w"};

/* For a warning's sake libclang evaluates the right side of each `&&` and `||`, which is quadratic
 * where they nest. It leaves alone those that come from a macro. */
static const char logical_macros[] = "#define __fx_and &&\n#define __fx_or ||\n";

/* What `if (int x = f())` is made to test. */
static const char unknown_declaration[] = "extern int __fx_unknown;";

typedef struct {
    FxView *view;
    const FxText *text;
    const FxViewPlan *plan;
    const StandIn **stand_ins; /* for each symbol */
    bool is_gcc;
    bool as_c17;
    bool has_atomics; /* it includes gcc's <stdatomic.h> */
} Writer;

static void write_bytes(Writer *writer, guint32 token, const char *bytes, gsize length)
{
    FxView *view = writer->view;
    guint start = view->token_at->len;
    g_string_append_c(g_string_append_len(view->text, bytes, (gssize)length), ' ');
    g_array_set_size(view->token_at, (guint)view->text->len);
    for (guint i = start; i < view->token_at->len; i++)
        g_array_index(view->token_at, guint32, i) = token;
}

static void write_string(Writer *writer, guint32 token, const char *string)
{
    write_bytes(writer, token, string, strlen(string));
}

/* Takes back the space after what was written last. */
static void join_next(Writer *writer)
{
    FxView *view = writer->view;
    g_string_truncate(view->text, view->text->len - 1);
    g_array_set_size(view->token_at, (guint)view->text->len);
}

static bool is_gcc_constant(const char *spelling)
{
    bool is_hexadecimal = g_ascii_strncasecmp(spelling, "0x", 2) == 0;
    if ((!g_ascii_isdigit(*spelling) && *spelling != '.') ||
        !strpbrk(spelling, is_hexadecimal ? "pP" : ".eE"))
        return false;
    g_autofree char *lower = g_ascii_strdown(spelling, -1);
    for (gsize i = 0; i < G_N_ELEMENTS(suffixes); i++)
        if (g_str_has_suffix(lower, suffixes[i]))
            return true;
    return false;
}

/* Writes `token` or its stand-in, in the place of token `place`. */
static void write_token(Writer *writer, guint32 token, guint32 place)
{
    const FxToken *source = &writer->text->tokens[token];
    const char *spelling = fx_text_spelling(writer->text, token);
    const StandIn *stand_in = writer->stand_ins[source->symbol];
    if (stand_in) {
        write_string(writer, place, stand_in->text);
        writer->view->inexact[place] = !stand_in->exact;
    } else if (source->symbol == FX_AND || source->symbol == FX_OR) {
        write_string(writer, place, source->symbol == FX_AND ? "__fx_and" : "__fx_or");
    } else if (writer->is_gcc && is_gcc_constant(spelling)) {
        write_string(writer, place, "1.0");
        writer->view->inexact[place] = true;
    } else if (writer->has_atomics && fx_atomics_stand_in(spelling)) {
        write_string(writer, place, fx_atomics_stand_in(spelling));
    } else if (source->symbol == ':' && writer->text->bytes[source->offset + 1] == ':') {
        write_string(writer, place, ":");
        join_next(writer); /* as in [[gnu::cold]] */
    } else if (writer->as_c17 && g_str_has_prefix(spelling, "u8'")) {
        write_string(writer, place, spelling + strlen("u8"));
    } else if (writer->as_c17 && g_ascii_isdigit(*spelling)) {
        g_autoptr(GString) number = g_string_new(spelling);
        g_string_replace(number, "'", "", 0);
        write_string(writer, place, number->str);
    } else {
        write_string(writer, place, spelling);
    }
}

static guint32 opener_of(const Writer *writer, guint32 token)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(writer->plan->openers, GUINT_TO_POINTER(token)));
}

/* libclang has no nested functions, so `int add(int v, int a[]) { return v; }` becomes
 * `int add(int v, int a[]); { int v; int (*a); v; }`. This writes up to the first statement. */
static void write_nested_head(Writer *writer, guint32 brace)
{
    const FxText *text = writer->text;
    guint32 open = opener_of(writer, brace);
    guint32 close = text->tokens[open].partner;
    bool is_old_style = text->tokens[brace - 1].symbol == ';';
    guint32 end = is_old_style ? brace : close;
    write_string(writer, brace - 1, ";");
    write_string(writer, brace, "{");
    for (guint32 at = (is_old_style ? close : open) + 1; at < end;) {
        FxSymbol symbol = text->tokens[at].symbol;
        guint32 next = fx_text_skip(text, at);
        if (fx_text_is_identifier(text, at) && text->tokens[next].symbol == '[') {
            g_autofree char *pointer = g_strdup_printf("(*%s)", fx_text_spelling(text, at));
            write_string(writer, brace, pointer);
            next = fx_text_skip(text, next);
        } else if (symbol == ',' && !is_old_style) {
            write_string(writer, brace, ";");
        } else if (symbol != FX_ELLIPSIS) {
            for (; at < next; at++)
                write_token(writer, at, brace);
        }
        at = next;
    }
    write_string(writer, brace, ";");
}

static void write_late_head(Writer *writer, guint32 token)
{
    write_string(writer, token, ";");
    write_token(writer, opener_of(writer, token) - 1, token);
    write_string(writer, token, writer->text->tokens[token].symbol == ';' ? "(" : "(__fx_unknown)");
}

static void write_planned(Writer *writer, guint32 token)
{
    switch ((FxTreatment)writer->plan->treatment[token]) {
    case FX_VIEW_KEEP:
        write_token(writer, token, token);
        break;
    case FX_VIEW_DROP:
        break;
    case FX_VIEW_NESTED_BODY:
        write_nested_head(writer, token);
        break;
    case FX_VIEW_OPEN_SCOPE:
        write_string(writer, token, "{");
        break;
    case FX_VIEW_LATE_HEAD:
        write_late_head(writer, token);
        break;
    }
    for (guint i = 0; i < writer->plan->scope_ends[token]; i++)
        write_string(writer, token, "}");
}

/* The decoder passes over the quotes and line splices. */
static void write_embedded(Writer *writer, const FxDirective *directive)
{
    g_autofree char *line = g_strndup(writer->text->bytes + directive->offset, directive->length);
    const char *encoded = strchr(line, '(');
    gsize size = 0;
    g_autofree guchar *bytes = encoded ? g_base64_decode(encoded, &size) : nullptr;
    g_autoptr(GString) list = g_string_new(nullptr);
    for (gsize i = 0; i < size; i++)
        g_string_append_printf(list, i ? ",%d" : "%d", bytes[i]);
    write_string(writer, directive->token, list->str);
}

/* `#pragma pack` changes the sizes of structures, and #embed those of arrays. No other directive
 * matters to the parse. */
static void write_directive(Writer *writer, const FxDirective *directive)
{
    const char *line = writer->text->bytes + directive->offset;
    if (strncmp(line, "#pragma pack", strlen("#pragma pack")) == 0) {
        write_string(writer, directive->token, "\n");
        write_bytes(writer, directive->token, line, directive->length);
        write_string(writer, directive->token, "\n");
    } else if (directive->kind == FX_DIRECTIVE_EMBED &&
               writer->plan->treatment[directive->token] == FX_VIEW_KEEP) {
        write_embedded(writer, directive);
    }
}

static void use_stand_ins(Writer *writer, const StandIn *table, gsize count)
{
    for (gsize i = 0; i < count; i++)
        writer->stand_ins[fx_symbols_find(writer->text->symbols, table[i].name)] = &table[i];
}

static void write_prologue(Writer *writer)
{
    write_string(writer, writer->text->count, logical_macros);
    write_string(writer, writer->text->count, unknown_declaration);
    if (writer->has_atomics) {
        g_autofree char *declarations = fx_atomics_declarations();
        write_string(writer, writer->text->count, declarations);
    }
}

FxView *fx_view_new(const FxTarget *target, const FxViewPlan *plan, bool as_c17)
{
    const FxText *text = target->text;
    FxView *view = g_new(FxView, 1);
    *view = (FxView){g_string_new(nullptr), g_array_new(false, false, sizeof(guint32)),
                     g_new0(guint8, text->count + 1)};
    g_autofree const StandIn **stand_ins = g_new0(const StandIn *, fx_symbols_count(text->symbols));
    bool is_gcc = target->compiler == FX_COMPILER_GCC;
    Writer writer = {view,
                     text,
                     plan,
                     stand_ins,
                     is_gcc,
                     as_c17,
                     is_gcc && fx_symbols_find(text->symbols, "atomic_flag") != FX_END};
    /* For other compilers, and gcc before 7, the C library declares these types itself. */
    if (is_gcc && fx_target_number(target, "__GNUC__") >= 7)
        use_stand_ins(&writer, types, G_N_ELEMENTS(types));
    if (as_c17)
        use_stand_ins(&writer, keywords, G_N_ELEMENTS(keywords));
    write_prologue(&writer);
    guint32 at = 0;
    FX_ARRAY_FOREACH (const FxDirective, directive, text->directives) {
        while (at < directive->token)
            write_planned(&writer, at++);
        write_directive(&writer, directive);
    }
    while (at < text->count)
        write_planned(&writer, at++);
    write_string(&writer, text->count, "\n");
    return view;
}

void fx_view_free(FxView *view)
{
    g_string_free(view->text, true);
    g_array_unref(view->token_at);
    g_free(view->inexact);
    g_free(view);
}
