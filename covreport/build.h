/* From runs to the finished report. */
#pragma once

#include "covreport/options.h"
#include "covreport/runs.h"

/* Merges `runs` into `report`, applies the sources' markers and the diff's `changes`, which may be
 * Null, and counts. It is an error if that leaves nothing to report on. */
bool fx_report_build(FxReport *report, const FxRuns *runs, const FxOptions *options,
                     const GPtrArray *changes, GError **error);
