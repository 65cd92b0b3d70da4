/* Reads, or removes, the data that the options name. */
#pragma once

#include "covreport/options.h"
#include "covreport/report.h"
#include "covreport/runs.h"

/* Unlinks what programs have written. Files from --save and --merge are not theirs, and stay; the
 * paths of the saved files that a folder search met are appended to `kept`. */
gboolean fx_reset(const FxOptions *options, GPtrArray *kept, GError **error);

/* Adds every input to `runs`, but for the files in `ignored`. An unreadable one is an error, or
 * with --keep-going a note in `report`. No run at all is an error. */
gboolean fx_load(const FxOptions *options, const GPtrArray *ignored, FxRuns *runs, FxReport *report,
                 GError **error);
