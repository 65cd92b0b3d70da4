/* Which checks are on at each place. */
#include "sanitize/switches.h"

#include <string.h>

#include "common/error.h"
#include "instrument/declaration.h"
#include "instrument/lexer.h"

#define KEYWORD "$config"

/* From this place of a file on, these checks are on. */
typedef struct {
    guint32 line;
    guint32 column;
    FxChecks checks;
} Change;

struct FxSwitches {
    const FxText *text;
    FxChecks requested;
    GPtrArray *changes; /* for each source, a GArray of Change in order */
    FxChecks *exempt;   /* for each symbol, what the attributes of that function turn off */
};

/* The compilers' names for our checks. */
static const struct {
    const char *name;
    FxChecks checks;
} compiler_names[] = {
    {"all", FX_CHECK_ALL},
    {"array-bounds", FX_CHECK_RANGE},
    {"bounds", FX_CHECK_RANGE},
    {"bounds-strict", FX_CHECK_RANGE},
    {"float-cast-overflow", FX_CHECK_FLOAT},
    {"implicit-conversion", FX_CHECK_NARROWING},
    {"integer", FX_CHECK_OVERFLOW | FX_CHECK_DIVIDE | FX_CHECK_SHIFT | FX_CHECK_NARROWING},
    {"integer-divide-by-zero", FX_CHECK_DIVIDE},
    {"null", FX_CHECK_NULL},
    {"object-size", FX_CHECK_RANGE},
    {"shift", FX_CHECK_SHIFT},
    {"shift-base", FX_CHECK_SHIFT},
    {"shift-exponent", FX_CHECK_SHIFT},
    {"signed-integer-overflow", FX_CHECK_OVERFLOW},
    {"unreachable", FX_CHECK_UNREACHABLE},
    {"vla-bound", FX_CHECK_VLA},
};

/* Reads the comments of one file. */
typedef struct {
    const FxSource *source;
    GArray *changes;
    FxChecks checks;
    const char *counted; /* newlines have been counted up to here */
    const char *line_start;
    guint32 line;
} Reader;

static Change change_at(Reader *reader, const char *place)
{
    for (; reader->counted < place; reader->counted++) {
        if (*reader->counted == '\n') {
            reader->line++;
            reader->line_start = reader->counted + 1;
        }
    }
    return (Change){reader->line, (guint32)(place - reader->line_start) + 1, 0};
}

/* `setting` is what follows the keyword: "rangechecks, divcheck off". */
static bool obey(char *setting, FxChecks *checks, GError **error)
{
    g_strdelimit(setting, "\t\r\n", ' ');
    char *state = strrchr(g_strstrip(setting), ' ');
    bool on = state && g_ascii_strcasecmp(state, " on") == 0;
    if (!on && (!state || g_ascii_strcasecmp(state, " off") != 0))
        return fx_fail(error, "write '" KEYWORD " CHECK on' or '" KEYWORD " CHECK off'");
    *state = '\0';
    FxChecks named = 0;
    if (!fx_checks_parse(setting, &named, error))
        return false;
    *checks = on ? *checks | named : *checks & ~named;
    return true;
}

static bool read_comment(Reader *reader, const char *start, const char *end, GError **error)
{
    const char *word = start + strspn(start, " \t\r\n*/");
    if (word >= end || g_ascii_strncasecmp(word, KEYWORD, strlen(KEYWORD)) != 0 ||
        !g_ascii_isspace(word[strlen(KEYWORD)]))
        return true;
    Change change = change_at(reader, word);
    word += strlen(KEYWORD);
    g_autofree char *setting = g_strndup(word, (gsize)(end - word));
    if (!obey(setting, &reader->checks, error)) {
        g_prefix_error(error, "%s:%u:%u: error: ", reader->source->name, change.line,
                       change.column);
        return false;
    }
    change.checks = reader->checks;
    g_array_append_val(reader->changes, change);
    return true;
}

/* Between two tokens there is nothing but white space and comments. */
static bool read_gap(Reader *reader, const char *at, const char *end, GError **error)
{
    while ((at = memchr(at, '/', (gsize)(end - at))) && end - at >= 2) {
        const char *closer = at[1] == '*' ? "*/" : "\n";
        const char *close = memmem(at + 2, (gsize)(end - at - 2), closer, strlen(closer));
        if (!read_comment(reader, at + 2, close ? close : end, error))
            return false;
        at = close ? close + strlen(closer) : end;
    }
    return true;
}

static bool read_source(const FxSource *source, FxChecks requested, GArray *changes, GError **error)
{
    gsize size = 0;
    const char *bytes = source->content ? g_bytes_get_data(source->content, &size) : nullptr;
    if (!bytes || !strcasestr(bytes, KEYWORD))
        return true;
    Reader reader = {source, changes, requested, bytes, bytes, 1};
    FxSymbols *symbols = fx_symbols_new();
    FxLexer lexer = fx_lexer_new(symbols, bytes, size);
    bool ok = true;
    FxLexeme lexeme = {.symbol = FX_NEWLINE, .start = bytes};
    while (ok && lexeme.symbol != FX_END) {
        const char *gap = lexeme.start + lexeme.length;
        lexeme = fx_lexer_next(&lexer);
        ok = read_gap(&reader, gap, lexeme.start, error);
    }
    fx_symbols_free(symbols);
    return ok;
}

/* A name that is neither ours nor in the table belongs to another sanitizer. */
static FxChecks checks_in_string(const char *literal)
{
    g_auto(GStrv) names = g_strsplit_set(literal, "\", ", -1);
    FxChecks checks = 0;
    for (char **name = names; *name; name++) {
        fx_checks_parse(*name, &checks, nullptr);
        for (gsize i = 0; i < G_N_ELEMENTS(compiler_names); i++)
            if (g_str_equal(*name, compiler_names[i].name))
                checks |= compiler_names[i].checks;
    }
    return checks;
}

static FxChecks checks_in_attribute(const FxText *text, guint32 name)
{
    static const char *const listing[] = {"no_sanitize", nullptr};
    static const char *const total[] = {"no_sanitize_undefined", "naked",
                                        "disable_sanitizer_instrumentation", nullptr};
    if (fx_declaration_attribute_is(text, name, total))
        return FX_CHECK_ALL;
    FxChecks checks = 0;
    if (fx_declaration_attribute_is(text, name, listing) && text->tokens[name + 1].symbol == '(')
        for (guint32 at = name + 2; at < fx_text_skip(text, name + 1); at++)
            checks |= checks_in_string(fx_text_spelling(text, at));
    return checks;
}

/* An attribute on a prototype holds for the definition too. */
static void read_attributes(FxSwitches *switches, const FxDeclaration *declaration)
{
    const FxText *text = switches->text;
    guint32 end = MIN(declaration->body, declaration->last);
    guint32 name = 0;
    if (fx_text_source(text, end)->system ||
        fx_declaration_parameters(text, declaration, &name) == FX_NO_TOKEN)
        return;
    g_autoptr(GArray) attributes = fx_declaration_attributes(text, declaration->first, end);
    for (guint i = 0; i < attributes->len; i++)
        switches->exempt[text->tokens[name].symbol] |=
            checks_in_attribute(text, g_array_index(attributes, guint32, i));
}

FxSwitches *fx_switches_new(const FxSyntax *syntax, FxChecks requested, GError **error)
{
    const FxText *text = syntax->text;
    g_autoptr(FxSwitches) switches = g_new(FxSwitches, 1);
    *switches =
        (FxSwitches){text, requested, g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                     g_new0(FxChecks, fx_symbols_count(text->symbols))};
    for (guint i = 0; i < text->sources->len; i++) {
        GArray *changes = g_array_new(false, false, sizeof(Change));
        g_ptr_array_add(switches->changes, changes);
        if (!read_source(text->sources->pdata[i], requested, changes, error))
            return nullptr;
    }
    for (guint i = 0; i < syntax->declarations->len; i++)
        read_attributes(switches, &g_array_index(syntax->declarations, FxDeclaration, i));
    return g_steal_pointer(&switches);
}

void fx_switches_free(FxSwitches *switches)
{
    g_ptr_array_unref(switches->changes);
    g_free(switches->exempt);
    g_free(switches);
}

FxChecks fx_switches_at(const FxSwitches *switches, const FxDefinition *function, guint32 token)
{
    const FxToken *tokens = switches->text->tokens;
    const FxToken *place = &tokens[token];
    const GArray *changes = switches->changes->pdata[place->source];
    FxChecks checks = switches->requested;
    for (guint low = 0, high = changes->len; low < high;) {
        guint middle = low + (high - low) / 2;
        const Change *change = &g_array_index(changes, Change, middle);
        if (change->line < place->line ||
            (change->line == place->line && change->column < place->column)) {
            checks = change->checks;
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return checks & ~switches->exempt[tokens[function->name].symbol];
}
