/* From runs to a report: joins what all units say of each source file. */
#pragma once

#include "covreport/report.h"
#include "covreport/runs.h"
#include "covreport/scope.h"

/* Adds the sources in `scope` to `report`. Counts for any text but a source's present one are
 * left out, with a note. */
void fx_merge(FxReport *report, const FxRuns *runs, FxScope *scope);
