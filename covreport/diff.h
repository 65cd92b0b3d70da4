/* The changes that --diff names. */
#pragma once

#include "covreport/patch.h"
#include "covreport/report.h"

/* Reads `spec`: a patch file, "-" for a patch on standard input, or else a git revision of the
 * repository that holds `root`. Returns FxChange, their paths resolved. */
GPtrArray *fx_diff_load(const char *spec, const char *root, GError **error);

/* Marks the report's lines that `changes` add or alter. */
void fx_diff_mark(FxReport *report, const GPtrArray *changes);

/* The report's files by their paths. */
GHashTable *fx_files_by_path(const FxReport *report);
