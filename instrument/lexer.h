/* Splits C into preprocessing tokens. It serves original sources and preprocessed text alike. */
#pragma once

#include "instrument/symbols.h"

typedef struct {
    FxSymbols *symbols;
    const char *at;
    const char *end;
    const char *line_start;
    guint32 line;
} FxLexer;

typedef struct {
    FxSymbol symbol; /* FX_NEWLINE at the end of a logical line, FX_END at the end of the text */
    const char *start;
    guint32 length;
    guint32 line;
    guint32 column;
} FxLexeme;

/* A lexer for `size` bytes, after which there must be a NUL or a newline. */
FxLexer fx_lexer_new(FxSymbols *symbols, const char *bytes, gsize size);

FxLexeme fx_lexer_next(FxLexer *lexer);

/* Reads the `12 "name"` of a line marker or #line directive, whose number is `number`. Returns the
 * name, or null if there is none. */
char *fx_lexer_line_operands(FxLexer *lexer, FxLexeme number, guint32 *line);
