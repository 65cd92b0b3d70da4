/* Spares a function the search for its counters, where all its callers can hand them over:
 *
 *     static int next(int v) { ... }      static int next(int v, char *__fxb) { ... }
 *     n = next(n);                        n = next(n, __fxb);
 *
 * Inlined into a hot loop, such a function then adds nothing to it but its increments. */
#pragma once

#include "instrument/trail.h"

/* Makes those edits, once it is known which functions have probes of their own. */
void fx_handover_edit(const FxUnit *unit);
