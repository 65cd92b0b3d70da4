/* The exclusion markers of lcov and gcovr, such as LCOV_EXCL_LINE. */
#pragma once

#include "covreport/source.h"

/* Removes the rows of `file` that markers in its `source` exclude. A misused marker excludes
 * nothing, and leaves a note. */
void fx_markers_apply(FxReport *report, FxFile *file, FxSource *source);
