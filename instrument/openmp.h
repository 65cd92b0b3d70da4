/* What an OpenMP or OpenACC pragma asks of the statement that follows it. libclang never sees these
 * pragmas, so its tree has the plain statement. */
#pragma once

#include "instrument/text.h"

typedef enum {
    FX_OPENMP_NONE,     /* no such pragma, or one that stands alone, like `barrier` */
    FX_OPENMP_BLOCK,    /* any statement, which other threads may run */
    FX_OPENMP_LOOP,     /* `depth` nested loops, whose heads must keep their form */
    FX_OPENMP_SECTIONS, /* a block that may hold nothing but sections */
    FX_OPENMP_ATOMIC    /* a statement that must keep its form */
} FxOpenmpKind;

typedef struct {
    FxOpenmpKind kind;
    guint32 depth;
} FxOpenmp;

/* The demand on the statement that begins at `token`. */
FxOpenmp fx_openmp_before(const FxText *text, guint32 token);
