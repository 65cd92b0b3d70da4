/* Turns the counters of one series of runs into values, per unit and per context. */
#pragma once

#include "covreport/counts.h"

/* Adds `series` to `counts`. `units` has an entry for each map of the `file` that holds it. */
void fx_series_read(const FxDataFile *file, const FxSeries *series, FxMeasuredUnit *const *units,
                    bool with_contexts, FxCounts *counts);
