/* The exclusion markers of lcov and gcovr, such as LCOV_EXCL_LINE. */
#pragma once

#include "covreport/source.h"

/* Finds the next LCOV, GCOV or GCOVR, which may begin a marker. Returns its end, or null. */
const char *fx_markers_find(const char *text, const char *end);

/* Removes the rows of `file` that markers in its `source` exclude. A misused marker excludes
 * nothing, and leaves a note. */
void fx_markers_apply(FxReport *report, FxFile *file, FxSource *source);
