/* The text that libclang is given. */
#include "instrument/view.h"

#include <string.h>

#include "instrument/atomics.h"
#include "instrument/statement.h"

/* gcc's own types. */
static const struct {
    const char *name;
    const char *stand_in;
    gboolean exact;
} types[] = {
    {"_Float32", "float", TRUE},        {"_Float64", "double", TRUE},
    {"_Float32x", "double", TRUE},      {"_Float64x", "long double", TRUE},
    {"__float80", "long double", TRUE}, {"_Float128", "long double", FALSE},
    {"__ibm128", "long double", FALSE}, {"_Decimal32", "float", FALSE},
    {"_Decimal64", "double", FALSE},    {"_Decimal128", "long double", FALSE},
};

/* The endings of their constants. */
static const char *const suffixes[] = {"f32", "f64", "f128", "f32x", "f64x", "df", "dd", "dl", "w"};

/* For a warning's sake libclang evaluates the right side of each `&&` and `||`, which is quadratic
 * where they nest. It leaves alone those that come from a macro. */
static const char logical_macros[] = "#define __fx_and &&\n#define __fx_or ||\n";

/* What becomes of a token, where it is not copied. */
typedef enum {
    KEEP,
    DROP,
    NESTED_BODY /* the opening brace of a nested function */
} Treatment;

typedef struct {
    FxView *view;
    const FxText *text;
    gboolean is_gcc;
    guint8 *type_of;        /* for each symbol, from 1 its row in `types` */
    guint8 *treatment;      /* for each token */
    GHashTable *parameters; /* from a nested function's brace to the `(` of its parameters */
    FxArena arena;
    gboolean has_atomics; /* it includes gcc's <stdatomic.h> */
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

static gboolean is_gcc_constant(const char *spelling)
{
    gboolean is_hexadecimal = g_ascii_strncasecmp(spelling, "0x", 2) == 0;
    if ((!g_ascii_isdigit(*spelling) && *spelling != '.') ||
        !strpbrk(spelling, is_hexadecimal ? "pP" : ".eE"))
        return FALSE;
    g_autofree char *lower = g_ascii_strdown(spelling, -1);
    for (gsize i = 0; i < G_N_ELEMENTS(suffixes); i++)
        if (g_str_has_suffix(lower, suffixes[i]))
            return TRUE;
    return FALSE;
}

/* Writes `token` or its stand-in, in the place of token `place`. */
static void write_token(Writer *writer, guint32 token, guint32 place)
{
    const FxToken *source = &writer->text->tokens[token];
    const char *spelling = fx_text_spelling(writer->text, token);
    guint8 type = writer->type_of[source->symbol];
    if (type) {
        write_string(writer, place, types[type - 1].stand_in);
        writer->view->inexact[place] = !types[type - 1].exact;
    } else if (source->symbol == FX_AND || source->symbol == FX_OR) {
        write_string(writer, place, source->symbol == FX_AND ? "__fx_and" : "__fx_or");
    } else if (writer->is_gcc && is_gcc_constant(spelling)) {
        write_string(writer, place, "1.0");
        writer->view->inexact[place] = TRUE;
    } else if (writer->has_atomics && fx_atomics_stand_in(spelling)) {
        write_string(writer, place, fx_atomics_stand_in(spelling));
    } else {
        write_string(writer, place, spelling);
    }
}

static void drop(Writer *writer, guint32 first, guint32 end)
{
    memset(writer->treatment + first, DROP, end - first);
}

/* libclang has no nested functions, so `int add(int v, int a[]) { return v; }` becomes
 * `int add(int v, int a[]); { int v; int (*a); v; }`. This writes up to the first statement. */
static void write_nested_head(Writer *writer, guint32 brace)
{
    const FxText *text = writer->text;
    guint32 open =
        GPOINTER_TO_UINT(g_hash_table_lookup(writer->parameters, GUINT_TO_POINTER(brace)));
    guint32 close = text->tokens[open].partner;
    gboolean is_old_style = text->tokens[brace - 1].symbol == ';';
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

static void flatten_function(Writer *writer, const FxStatement *function)
{
    const FxText *text = writer->text;
    FxDeclaration declaration = fx_declaration_read(text, function->first);
    guint32 name = 0;
    guint32 open = fx_declaration_parameters(text, &declaration, &name);
    if (open == FX_NO_TOKEN)
        return;
    writer->treatment[declaration.body] = NESTED_BODY;
    g_hash_table_insert(writer->parameters, GUINT_TO_POINTER(declaration.body),
                        GUINT_TO_POINTER(open));
    if (text->tokens[declaration.body - 1].symbol == ';') {
        drop(writer, open + 1, declaration.body);
        writer->treatment[text->tokens[open].partner] = KEEP;
    }
    for (guint32 at = function->first; at < function->last; at++)
        if (text->tokens[at].symbol == FX_RETURN ||
            (text->tokens[at].symbol == FX_AUTO && at < open))
            writer->treatment[at] = DROP;
}

static void flatten_functions_in(Writer *writer, const FxStatement *statement)
{
    for (; statement; statement = statement->next) {
        if (statement->kind == FX_STATEMENT_FUNCTION)
            flatten_function(writer, statement);
        flatten_functions_in(writer, statement->body);
        flatten_functions_in(writer, statement->otherwise);
    }
}

static void plan_user_function(Writer *writer, const FxDeclaration *function)
{
    const FxToken *tokens = writer->text->tokens;
    for (guint32 at = function->body; at < function->last; at++)
        if (at == function->body || (tokens[at].symbol == '{' && tokens[at - 1].symbol == '('))
            flatten_functions_in(writer, fx_statement_read_block(writer->text, at, &writer->arena));
}

/* gcc's `malloc` attribute may name a deallocator, which libclang takes for an error. */
static void plan_attributes(Writer *writer, const GArray *names)
{
    static const char *const allocator[] = {"malloc", NULL};
    const FxText *text = writer->text;
    for (guint i = 0; i < names->len; i++) {
        guint32 name = g_array_index(names, guint32, i);
        if (text->tokens[name + 1].symbol == '(' &&
            fx_declaration_attribute_is(text, name, allocator))
            drop(writer, name + 1, fx_text_skip(text, name + 1));
    }
}

static void plan(Writer *writer, const GArray *declarations, const GArray *attributes)
{
    const FxText *text = writer->text;
    FX_ARRAY_FOREACH (FxDeclaration, declaration, declarations) {
        if (declaration->body == FX_NO_TOKEN)
            continue;
        /* The bodies in system headers may be full of gcc's own built-ins. */
        if (fx_text_source(text, declaration->body)->system)
            drop(writer, declaration->body + 1, declaration->last);
        else if (writer->is_gcc)
            plan_user_function(writer, declaration);
    }
    if (writer->is_gcc)
        plan_attributes(writer, attributes);
}

/* `#pragma pack` changes the sizes of structures. No other directive matters to the parse. */
static void write_pragmas(Writer *writer, guint32 token, guint *next_directive)
{
    const GArray *directives = writer->text->directives;
    for (; *next_directive < directives->len; ++*next_directive) {
        const FxDirective *directive = &g_array_index(directives, FxDirective, *next_directive);
        const char *line = writer->text->bytes + directive->offset;
        if (directive->token > token)
            return;
        if (strncmp(line, "#pragma pack", strlen("#pragma pack")) == 0) {
            write_string(writer, token, "\n");
            write_bytes(writer, token, line, directive->length);
            write_string(writer, token, "\n");
        }
    }
}

FxView *fx_view_new(const FxTarget *target, const GArray *declarations, const GArray *attributes)
{
    const FxText *text = target->text;
    FxView *view = g_new(FxView, 1);
    *view = (FxView){g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(guint32)),
                     g_new0(guint8, text->count + 1)};
    g_autofree guint8 *type_of = g_new0(guint8, fx_symbols_count(text->symbols));
    g_autofree guint8 *treatment = g_new0(guint8, text->count + 1);
    g_autoptr(GHashTable) parameters = g_hash_table_new(NULL, NULL);
    Writer writer = {view,    text,      target->compiler == FX_COMPILER_GCC,
                     type_of, treatment, parameters,
                     {0},     FALSE};
    /* For other compilers, and gcc before 7, the C library declares these types itself. */
    if (writer.is_gcc && fx_target_number(target, "__GNUC__") >= 7)
        for (gsize i = 0; i < G_N_ELEMENTS(types); i++)
            type_of[fx_symbols_find(text->symbols, types[i].name)] = (guint8)(i + 1);
    plan(&writer, declarations, attributes);
    write_string(&writer, text->count, logical_macros);
    writer.has_atomics = writer.is_gcc && fx_symbols_find(text->symbols, "atomic_flag") != FX_END;
    if (writer.has_atomics) {
        g_autofree char *stand_ins = fx_atomics_declarations();
        write_string(&writer, text->count, stand_ins);
    }

    guint next_directive = 0;
    for (guint32 at = 0; at < text->count; at++) {
        write_pragmas(&writer, at, &next_directive);
        if (treatment[at] == KEEP)
            write_token(&writer, at, at);
        else if (treatment[at] == NESTED_BODY)
            write_nested_head(&writer, at);
    }
    write_string(&writer, text->count, "\n");
    fx_arena_clear(&writer.arena);
    return view;
}

void fx_view_free(FxView *view)
{
    g_string_free(view->text, TRUE);
    g_array_unref(view->token_at);
    g_free(view->inexact);
    g_free(view);
}
