/* What follows from the calls between a unit's functions: which are known to return, so that a call
 * to them is no cut, and which can take their count from their callers. */
#pragma once

#include "instrument/routine.h"

/* Sets each routine's `returns`, `is_private` and `exit`, and marks the calls to match. */
void fx_callgraph_analyse(FxRoutines *routines, FxGraph *graph);
