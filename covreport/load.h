/* Reads the data that the options name. */
#pragma once

#include "covreport/options.h"
#include "covreport/report.h"
#include "covreport/runs.h"

/* Adds every input to `runs`, but for the files in `ignored`. An unreadable one is an error, or
 * with --keep-going a note in `report`. No run at all is an error. */
bool fx_load(const FxOptions *options, const GPtrArray *ignored, FxRuns *runs, FxReport *report,
             GError **error);
