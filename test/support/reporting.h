/* Takes data through cov-report's steps in memory. */
#pragma once

#include "common/runs.h"
#include "covreport/formats.h"

/* Adds the bytes of a data file, as "test.fxcov". */
gboolean runs_add_bytes(FxRuns *runs, GBytes *bytes, GError **error);

/* What --save would write. */
GBytes *runs_saved(const FxRuns *runs);

/* The report that no option alters, which borrows from `runs`; NULL if there is nothing in it. */
FxReport *report_of(const FxRuns *runs);

/* What a format other than HTML writes. */
char *report_as(const FxReport *report, FxFormatId format);
