/* Which tests ran each line. */
#pragma once

#include "covreport/counts.h"
#include "covreport/rows.h"

/* Fills in the report's tests, and each line's set of them, from the contexts of `counts`.
 * `unit_sinks` gives each FxMeasuredUnit the array that fx_rows_add() had for it. */
void fx_test_sets_build(FxReport *report, const FxCounts *counts, GHashTable *unit_sinks);
