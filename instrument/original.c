/* A source file as the user wrote it: its tokens outside directives, and its #line directives. */
#include "instrument/original.h"

#include "instrument/lexer.h"

static void clear_renumbering(gpointer renumbering)
{
    g_free(((FxRenumbering *)renumbering)->name);
}

/* Reads from after the `#` through the end of the line. */
static void read_directive(FxLexer *lexer, GArray *renumberings)
{
    FxLexeme lexeme = fx_lexer_next(lexer);
    if (g_str_equal(fx_symbols_spelling(lexer->symbols, lexeme.symbol), "line"))
        lexeme = fx_lexer_next(lexer);
    bool renumbers = g_ascii_isdigit(*lexeme.start);
    FxRenumbering renumbering = {};
    if (renumbers)
        renumbering.name = fx_lexer_line_operands(lexer, lexeme, &renumbering.line);
    while (lexeme.symbol != FX_NEWLINE && lexeme.symbol != FX_END)
        lexeme = fx_lexer_next(lexer);
    renumbering.next_line = lexer->line;
    if (renumbers)
        g_array_append_val(renumberings, renumbering);
}

FxOriginal *fx_original_new(FxSymbols *symbols, GBytes *content)
{
    gsize size = 0;
    const char *bytes = content ? g_bytes_get_data(content, &size) : nullptr;
    FxLexer lexer = fx_lexer_new(symbols, size ? bytes : "", size);
    GArray *tokens = g_array_new(true, false, sizeof(FxSymbol));
    GArray *positions = g_array_new(false, false, sizeof(FxPosition));
    FxOriginal *original = g_new0(FxOriginal, 1);
    original->renumberings = g_array_new(false, false, sizeof(FxRenumbering));
    g_array_set_clear_func(original->renumberings, clear_renumbering);

    guint32 directives = 0;
    bool begins_line = true;
    for (FxLexeme lexeme; (lexeme = fx_lexer_next(&lexer)).symbol != FX_END;) {
        if (lexeme.symbol == '#' && begins_line) {
            read_directive(&lexer, original->renumberings);
            directives++;
        } else if (lexeme.symbol != FX_NEWLINE) {
            FxPosition position = {lexeme.line, lexeme.column, lexeme.length, directives};
            g_array_append_val(tokens, lexeme.symbol);
            g_array_append_val(positions, position);
            begins_line = false;
        } else {
            begins_line = true;
        }
    }
    FxPosition end = {G_MAXUINT32, 1, 0, directives};
    g_array_append_val(positions, end);
    original->count = tokens->len;
    original->symbols = (FxSymbol *)g_array_free(tokens, false);
    original->positions = (FxPosition *)g_array_free(positions, false);
    original->line_count = lexer.line - (lexer.at == lexer.line_start);
    return original;
}

void fx_original_free(FxOriginal *original)
{
    g_free(original->symbols);
    g_free(original->positions);
    g_array_unref(original->renumberings);
    g_free(original);
}
