/* Splits C into preprocessing tokens. It serves original sources and preprocessed text alike. */
#include "instrument/lexer.h"

#include <string.h>

static const char *const long_punctuators[] = {
    "->", "++", "--", "==", "!=", "&&", "||", "<<=", ">>=", "<<", ">>", "<=", ">=", "+=",
    "-=", "*=", "/=", "%=", "&=", "|=", "^=", "...", "##",  "<%", "%>", "<:", ":>", "%:"};

FxLexer fx_lexer_new(FxSymbols *symbols, const char *bytes, gsize size)
{
    const char *start = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? bytes + 3 : bytes;
    return (FxLexer){symbols, start, bytes + size, start, 1};
}

/* Steps over LF, CRLF or CR, if one is at `at`. */
static bool skip_newline(FxLexer *lexer, const char *at)
{
    if (at >= lexer->end || (*at != '\n' && *at != '\r'))
        return false;
    lexer->at = lexer->line_start = at + (at[0] == '\r' && at[1] == '\n' ? 2 : 1);
    lexer->line++;
    return true;
}

/* Steps over a backslash that ends a line. Compilers allow blanks after it. */
static bool skip_splice(FxLexer *lexer)
{
    return *lexer->at == '\\' && skip_newline(lexer, lexer->at + 1 + strspn(lexer->at + 1, " \t"));
}

static bool at_line_end(const FxLexer *lexer)
{
    return lexer->at >= lexer->end || *lexer->at == '\n' || *lexer->at == '\r';
}

/* Steps past the next `closer`, or to the end of the text. */
static void skip_through(FxLexer *lexer, const char *closer)
{
    gsize length = strlen(closer);
    while (lexer->at < lexer->end) {
        if (*lexer->at == closer[0] && strncmp(lexer->at, closer, length) == 0) {
            lexer->at += length;
            return;
        }
        if (!skip_newline(lexer, lexer->at))
            lexer->at++;
    }
}

static void skip_blanks(FxLexer *lexer)
{
    while (lexer->at < lexer->end) {
        char first = *lexer->at;
        if (first == ' ' || first == '\t' || first == '\f' || first == '\v' || first == '\0') {
            lexer->at++;
        } else if (first == '/' && lexer->at[1] == '*') {
            lexer->at += 2;
            skip_through(lexer, "*/");
        } else if (first == '/' && lexer->at[1] == '/') {
            while (!at_line_end(lexer))
                if (!skip_splice(lexer))
                    lexer->at++;
        } else if (!skip_splice(lexer)) {
            return;
        }
    }
}

/* A literal with no closing quote, as in the prose under `#if 0`, ends with its line. */
static void skip_quoted(FxLexer *lexer)
{
    char quote = *lexer->at++;
    bool escaped = false;
    while (!at_line_end(lexer)) {
        if (skip_splice(lexer))
            continue;
        char character = *lexer->at++;
        if (character == quote && !escaped)
            return;
        escaped = character == '\\' && !escaped;
    }
}

/* R"tag(...)tag", which GNU C takes from C++. */
static void skip_raw_string(FxLexer *lexer)
{
    const char *tag = lexer->at + 1;
    int length = (int)strcspn(tag, "(\"\n");
    g_autofree char *closer = g_strdup_printf(")%.*s\"", length, tag);
    if (tag[length] == '(')
        skip_through(lexer, closer);
    else
        skip_quoted(lexer);
}

static bool is_word_character(char character)
{
    return g_ascii_isalnum(character) || character == '_' || character == '$' ||
           (guchar)character >= 128;
}

static void skip_number(FxLexer *lexer)
{
    const char *at = lexer->at + 1;
    while (is_word_character(*at) || *at == '.' || (*at == '\'' && g_ascii_isalnum(at[1])) ||
           ((*at == '+' || *at == '-') && strchr("eEpP", at[-1])))
        at++;
    lexer->at = at;
}

/* The number of digits of the universal character name at `at`, or 0. */
static gsize universal_digits(const char *at)
{
    if (at[0] != '\\' || (at[1] != 'u' && at[1] != 'U'))
        return 0;
    gsize digits = at[1] == 'u' ? 4 : 8;
    return strspn(at + 2, "0123456789abcdefABCDEF") >= digits ? digits : 0;
}

/* Reads the rest of a word that has a backslash in it: a line splice, or a character such as `é`,
 * which gcc prints as `\U000000e9`. Every spelling of the word gives one symbol. */
static FxSymbol read_escaped_word(FxLexer *lexer, const char *start)
{
    g_autoptr(GString) word = g_string_new_len(start, lexer->at - start);
    for (;;) {
        gsize digits = universal_digits(lexer->at);
        if (digits) {
            g_autofree char *number = g_strndup(lexer->at + 2, digits);
            g_string_append_unichar(word, (gunichar)g_ascii_strtoull(number, nullptr, 16));
            lexer->at += 2 + digits;
        } else if (is_word_character(*lexer->at)) {
            g_string_append_c(word, *lexer->at++);
        } else if (!skip_splice(lexer)) {
            return fx_symbols_intern(lexer->symbols, word->str, word->len);
        }
    }
}

static bool is_encoding_prefix(const char *start, gssize length)
{
    return length == 0 || (length == 1 && strchr("LuU", *start)) ||
           (length == 2 && start[0] == 'u' && start[1] == '8');
}

/* Steps over the rest of a literal, if the word since `start` is its prefix. */
static void skip_prefixed_literal(FxLexer *lexer, const char *start)
{
    gssize length = lexer->at - start;
    if (*lexer->at != '"' && *lexer->at != '\'')
        return;
    if (is_encoding_prefix(start, length))
        skip_quoted(lexer);
    else if (*lexer->at == '"' && lexer->at[-1] == 'R' && is_encoding_prefix(start, length - 1))
        skip_raw_string(lexer);
}

static void skip_punctuator(FxLexer *lexer)
{
    const char *at = lexer->at++;
    if (!at[1] || !strchr("=>+-&|<.#%:", at[1]))
        return;
    for (gsize i = 0; i < G_N_ELEMENTS(long_punctuators); i++) {
        if (long_punctuators[i][0] == *at &&
            strncmp(at, long_punctuators[i], strlen(long_punctuators[i])) == 0) {
            lexer->at = at + strlen(long_punctuators[i]);
            return;
        }
    }
}

static FxSymbol read_token(FxLexer *lexer)
{
    const char *start = lexer->at;
    if (g_ascii_isdigit(*start) || (*start == '.' && g_ascii_isdigit(start[1]))) {
        skip_number(lexer);
    } else {
        while (is_word_character(*lexer->at))
            lexer->at++;
        if (*lexer->at == '\\' && (lexer->at > start || universal_digits(lexer->at)))
            return read_escaped_word(lexer, start);
        skip_prefixed_literal(lexer, start);
        if (lexer->at == start)
            skip_punctuator(lexer);
    }
    return fx_symbols_intern(lexer->symbols, start, (gsize)(lexer->at - start));
}

FxLexeme fx_lexer_next(FxLexer *lexer)
{
    skip_blanks(lexer);
    FxLexeme lexeme = {FX_END, lexer->at, 0, lexer->line,
                       (guint32)(lexer->at - lexer->line_start) + 1};
    if (lexer->at < lexer->end)
        lexeme.symbol = skip_newline(lexer, lexer->at) ? FX_NEWLINE : read_token(lexer);
    lexeme.length = (guint32)(lexer->at - lexeme.start);
    return lexeme;
}

char *fx_lexer_line_operands(FxLexer *lexer, FxLexeme number, guint32 *line)
{
    *line = (guint32)g_ascii_strtoull(number.start, nullptr, 10);
    skip_blanks(lexer);
    if (*lexer->at != '"')
        return nullptr;
    FxLexeme name = fx_lexer_next(lexer);
    g_autofree char *escaped = g_strndup(name.start + 1, MAX(name.length, 2) - 2);
    return g_strcompress(escaped);
}
