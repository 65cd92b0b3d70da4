/* The preprocessed text of a unit as tokens, each traced back to the original source. */
#include "instrument/text.h"

#include <stdio.h>
#include <string.h>

#include "common/each.h"
#include "common/error.h"
#include "instrument/lexer.h"
#include "instrument/origin.h"

static FxDirectiveKind directive_kind(const char *name)
{
    static const struct {
        const char *prefix;
        FxDirectiveKind kind;
    } kinds[] = {{"define ", FX_DIRECTIVE_MACRO},
                 {"undef ", FX_DIRECTIVE_MACRO},
                 {"pragma", FX_DIRECTIVE_PRAGMA},
                 {"embed ", FX_DIRECTIVE_EMBED},
                 {"line ", FX_DIRECTIVE_MARKER}};
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (strncmp(name, kinds[i].prefix, strlen(kinds[i].prefix)) == 0)
            return kinds[i].kind;
    return g_ascii_isdigit(*name) ? FX_DIRECTIVE_MARKER : FX_DIRECTIVE_OTHER;
}

static void read_directive(FxText *text, FxLexer *lexer, FxLexeme hash, guint32 token)
{
    FxDirectiveKind kind = directive_kind(hash.start + 1 + strspn(hash.start + 1, " \t"));
    /* gcc prints the bytes of an #embed as strings, on spliced lines. */
    while (kind == FX_DIRECTIVE_EMBED && lexer->at < lexer->end && !strchr("\r\n", *lexer->at))
        fx_lexer_next(lexer);
    lexer->at += strcspn(lexer->at, "\r\n");
    FxDirective directive = {kind, (guint32)(hash.start - text->bytes),
                             (guint32)(lexer->at - hash.start), hash.line, token};
    g_array_append_val(text->directives, directive);
}

static void read_tokens(FxText *text)
{
    GArray *tokens = g_array_sized_new(false, false, sizeof(FxToken), (guint)(text->size / 4));
    FxLexer lexer = fx_lexer_new(text->symbols, text->bytes, text->size);
    FxLexeme lexeme = {.symbol = FX_NEWLINE};
    while (lexeme.symbol != FX_END) {
        bool begins_line = lexeme.symbol == FX_NEWLINE;
        lexeme = fx_lexer_next(&lexer);
        if (lexeme.symbol == '#' && begins_line) {
            read_directive(text, &lexer, lexeme, tokens->len);
        } else if (lexeme.symbol != FX_NEWLINE) {
            FxToken token = {.offset = (guint32)(lexeme.start - text->bytes),
                             .length = lexeme.length,
                             .symbol = lexeme.symbol,
                             .partner = FX_NO_TOKEN,
                             .line = lexeme.line,
                             .column = lexeme.column};
            g_array_append_val(tokens, token);
        }
    }
    text->count = tokens->len - 1;
    text->tokens = (FxToken *)g_array_free(tokens, false);
}

/* The compiler's own macros are defined in pseudo-files with names like "<built-in>". */
static void read_predefined(FxText *text)
{
    bool in_pseudo_file = false;
    guint32 count = 0;
    const FxDirective *directive = fx_text_directives_before(text, 0, &count);
    for (; count; count--, directive++) {
        const char *start = text->bytes + directive->offset;
        const char *end = start + directive->length;
        if (directive->kind == FX_DIRECTIVE_MARKER) {
            in_pseudo_file = g_strstr_len(start, end - start, "\"<") != nullptr;
        } else if (in_pseudo_file && strncmp(start, "#define ", strlen("#define ")) == 0) {
            const char *name = start + strlen("#define ");
            const char *rest = name + strcspn(name, " (\r\n");
            const char *value = rest + (*rest == ' ');
            g_hash_table_insert(text->predefined, g_strndup(name, (gsize)(rest - name)),
                                g_strndup(value, (gsize)(end - value)));
        }
    }
}

/* ISO C leaves some of GNU C's keywords, and until C23 some of its own, to the user. */
static void choose_keywords(FxText *text)
{
    const char *version = g_hash_table_lookup(text->predefined, "__STDC_VERSION__");
    gint64 date = version ? g_ascii_strtoll(version, nullptr, 10) : 0;
    bool is_strict = g_hash_table_contains(text->predefined, "__STRICT_ANSI__");
    if (is_strict)
        fx_symbols_demote(text->symbols, "asm");
    if (is_strict && date < 199901)
        fx_symbols_demote(text->symbols, "inline");
    if (is_strict && date <= 201710)
        fx_symbols_demote(text->symbols, "typeof");
    if (date <= 201710)
        fx_symbols_demote(text->symbols, "typeof_unqual alignas static_assert");
    if (date < FX_C23)
        fx_symbols_demote(text->symbols, "alignof bool constexpr false nullptr thread_local true");
}

static bool fail_at(const FxText *text, guint32 token, const char *cause, GError **error)
{
    return fx_fail(error, "%s:%u: %s", fx_text_source(text, token)->name, text->tokens[token].line,
                   cause);
}

static bool pair_brackets(FxText *text, GError **error)
{
    g_autofree guint32 *open = g_new(guint32, FX_MAX_NESTING);
    guint32 depth = 0;
    for (guint32 i = 0; i < text->count; i++) {
        FxSymbol symbol = text->tokens[i].symbol;
        if (symbol == '(' || symbol == '[' || symbol == '{') {
            if (depth == FX_MAX_NESTING)
                return fail_at(text, i, "brackets nest more than 20000 deep", error);
            open[depth++] = i;
        } else if (symbol == ')' || symbol == ']' || symbol == '}') {
            FxSymbol opener = symbol == ')' ? '(' : symbol == ']' ? '[' : '{';
            if (!depth || text->tokens[open[depth - 1]].symbol != opener)
                return fail_at(text, i, "this bracket was never opened", error);
            text->tokens[i].partner = open[--depth];
            text->tokens[open[depth]].partner = i;
        }
    }
    return !depth || fail_at(text, open[depth - 1], "this bracket is never closed", error);
}

static void free_source(gpointer data)
{
    FxSource *source = data;
    g_free(source->name);
    g_bytes_unref(source->content);
    g_free(source);
}

FxText *fx_text_new(char *bytes, gsize size, const char *main_copy, GError **error)
{
    if (size > FX_MAX_TEXT_SIZE) {
        fx_fail(error, "the preprocessed text is over the limit of 1 GiB; split the source");
        return nullptr;
    }
    g_autoptr(FxText) text = g_new0(FxText, 1);
    text->bytes = bytes;
    text->size = size;
    text->symbols = fx_symbols_new();
    text->directives = g_array_new(false, false, sizeof(FxDirective));
    text->sources = g_ptr_array_new_with_free_func(free_source);
    text->uses = g_array_set_size(g_array_new(false, true, sizeof(FxMacroUse)), 1);
    text->predefined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    read_tokens(text);
    read_predefined(text);
    choose_keywords(text);
    fx_origin_trace(text, main_copy);
    return pair_brackets(text, error) ? g_steal_pointer(&text) : nullptr;
}

void fx_text_free(FxText *text)
{
    fx_symbols_free(text->symbols);
    g_free(text->tokens);
    g_array_unref(text->directives);
    g_ptr_array_unref(text->sources);
    g_array_unref(text->uses);
    g_hash_table_unref(text->predefined);
    g_free(text);
}

void fx_text_remove(FxText *text, const guint8 *removed)
{
    g_autofree guint32 *moved_to = g_new(guint32, text->count + 1);
    guint32 kept = 0;
    for (guint32 at = 0; at <= text->count; at++) {
        FxToken token = text->tokens[at];
        moved_to[at] = kept;
        if (removed[at]) {
            memset(text->bytes + token.offset, ' ', token.length);
            continue;
        }
        if (token.partner < at) {
            token.partner = moved_to[token.partner];
            text->tokens[token.partner].partner = kept;
        }
        text->tokens[kept++] = token;
    }
    text->count = kept - 1;
    FX_ARRAY_FOREACH (FxDirective, directive, text->directives)
        directive->token = moved_to[directive->token];
}

const FxSource *fx_text_source(const FxText *text, guint32 token)
{
    return text->sources->pdata[text->tokens[token].source];
}

const char *fx_text_spelling(const FxText *text, guint32 token)
{
    return fx_symbols_spelling(text->symbols, text->tokens[token].symbol);
}

bool fx_text_has(const FxText *text, guint32 token, guint traits)
{
    return fx_symbols_has(text->symbols, text->tokens[token].symbol, traits);
}

bool fx_text_is_identifier(const FxText *text, guint32 token)
{
    return fx_text_has(text, token, FX_WORD) && !fx_text_has(text, token, FX_KEYWORD);
}

guint32 fx_text_skip(const FxText *text, guint32 token)
{
    guint32 partner = text->tokens[token].partner;
    return (partner != FX_NO_TOKEN && partner > token ? partner : token) + 1;
}

bool fx_text_in_one_use(const FxText *text, guint32 first, guint32 last)
{
    return text->tokens[first].use && text->tokens[first].use == text->tokens[last].use;
}

const FxDirective *fx_text_directives_before(const FxText *text, guint32 token, guint32 *count)
{
    const FxDirective *directives = (const FxDirective *)text->directives->data;
    guint32 first = 0;
    for (guint32 end = text->directives->len; first < end;) {
        guint32 middle = first + (end - first) / 2;
        if (directives[middle].token < token)
            first = middle + 1;
        else
            end = middle;
    }
    *count = 0;
    while (first + *count < text->directives->len && directives[first + *count].token == token)
        ++*count;
    return *count ? directives + first : nullptr;
}

void fx_text_warn(const FxText *text, guint32 token, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s:%u:%u: warning: %s\n", fx_text_source(text, token)->name,
            text->tokens[token].line, text->tokens[token].column, message);
}
