/* A source file as the user wrote it: its tokens outside directives, and its #line directives. */
#pragma once

#include "instrument/symbols.h"

typedef struct {
    guint32 line;
    guint32 column;
    guint32 length;
    guint32 directives; /* how many come before it */
} FxPosition;

/* `#line 12 "name"` */
typedef struct {
    guint32 next_line; /* the true number of the line after it */
    guint32 line;
    char *name; /* or null */
} FxRenumbering;

typedef struct {
    guint32 count;
    FxSymbol *symbols;     /* ends with FX_END, which `count` leaves out */
    FxPosition *positions; /* of each symbol */
    GArray *renumberings;
    guint32 line_count;
} FxOriginal;

/* Lexes `content`, which has a NUL after its end. Null counts as empty. */
FxOriginal *fx_original_new(FxSymbols *symbols, GBytes *content);
void fx_original_free(FxOriginal *original);
