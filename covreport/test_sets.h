/* Which tests ran each line. */
#pragma once

#include "covreport/rows.h"

/* Fills in the report's tests, and each line's set of them, from the contexts of `runs`.
 * `unit_sinks` gives each FxUnit the array that fx_rows_add() had for it. */
void fx_test_sets_build(FxReport *report, const FxRuns *runs, GHashTable *unit_sinks);
