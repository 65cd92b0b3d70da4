/* Marks what the code of each function may do: stop, fault, or call another function of the unit.
 */
#pragma once

#include "instrument/edits.h"
#include "instrument/routine.h"

/* Fills in the marks, expressions and calls. The checks in `edits` count as places to stop. */
void fx_effects_mark(FxRoutines *routines, const FxEdits *edits);
