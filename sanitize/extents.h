/* How many elements there are behind the pointer of a subscript. */
#pragma once

#include "sanitize/pass.h"

typedef struct {
    FxNumber fixed;          /* the count, or -1 if only the running program knows it */
    const char *count;       /* otherwise, C text for it that has no side effects */
    const char *known;       /* if the pointer may be in the middle: whether the count is known */
    const char *description; /* "int[3]"; it holds FX_OPERAND unless the count is fixed */
} FxExtent;

/* Returns false if nothing is known. `element` is the type that `pointer` points to. */
bool fx_extent_of(FxPass *pass, const FxPhrase *pointer, CXType element, FxExtent *extent);
