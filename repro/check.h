/* Lists what would keep one file from reproducing. */
#pragma once

#include "repro/findings.h"
#include "repro/stamp.h"

/* Checks a PE image, object, archive, PDB or ELF file. Times that equal `stamp` are accepted, and
 * so are paths that begin with one of `allowed_paths`, which may be null. */
FxFindings *fx_check(const char *path, FxStamp stamp, char **allowed_paths, GError **error);
