/* Finds the `if` statements that an optimiser may compile without a jump. */
#pragma once

#include "instrument/routine.h"

/* Whether an `if` has one condition, and arms that only work out local variables from others, as
 * `if (key < keys[middle]) high = middle; else low = middle + 1;` has. A lone arm is left out
 * if it is outside any loop or guards a limit: its jump is then as a rule easy to predict. */
bool fx_selects_include(const FxRoutines *routines, const FxStatement *statement, bool in_loop);

/* Whether both arms of such an `if` begin by setting a variable that its condition reads. */
bool fx_selects_own_input(const FxText *text, const FxStatement *statement);
