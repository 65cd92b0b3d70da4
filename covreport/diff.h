/* The changes that --diff names. */
#pragma once

#include "covreport/patch.h"
#include "covreport/report.h"

/* Reads `spec`: a patch file, "-" for a patch on standard input, or else a git revision of the
 * repository that holds `root`. Returns FxChange, their paths resolved. */
GPtrArray *fx_diff_load(const char *spec, const char *root, GError **error);

/* Fails if the changes are to C, and none of their files exists or is among fx_files_by_path(). */
bool fx_diff_is_here(GHashTable *files, const GPtrArray *changes, GError **error);

/* Marks the report's lines that `changes` add or alter. Changes that lead to another text
 * than a source's present one are an error, and so are those of which no file is here. */
bool fx_diff_mark(FxReport *report, const GPtrArray *changes, GError **error);
