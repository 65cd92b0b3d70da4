/* Names the cause of each difference between two builds of a file. */
#pragma once

#include "repro/findings.h"

/* Compares two files of any format. Nothing is found exactly when their bytes are the same or,
 * with `ignore_signature`, differ only by a PE signature, its padding and the checksum. */
FxFindings *fx_diff(const char *first, const char *second, bool ignore_signature, GError **error);
