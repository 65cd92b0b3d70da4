/* Builds the flow graph of a function, and records its items and branches. */
#pragma once

#include "instrument/trail.h"

/* Returns what the function's sites have in common. */
FxFrame *fx_walk_routine(const FxUnit *unit, const FxRoutine *routine);
