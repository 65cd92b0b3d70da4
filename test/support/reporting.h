/* Takes data through cov-report's steps in memory. */
#pragma once

#include "covreport/formats.h"
#include "covreport/runs.h"

/* Adds the bytes of a data file, as "test.fxcov". Equal bytes are one series. */
bool runs_add_bytes(FxRuns *runs, GBytes *bytes, GError **error);

/* What --save would write. */
GBytes *runs_saved(const FxRuns *runs);

/* The report that no option alters; null if there is nothing in it. */
FxReport *report_of(const FxRuns *runs);

/* What a format other than HTML writes. */
char *report_as(const FxReport *report, FxFormatId format);
