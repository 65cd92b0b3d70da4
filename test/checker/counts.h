/* The counts that cov-report gives for one source file. */
#pragma once

#include <glib.h>

/* Reports on the data in `folder`. Returns a table from "KEY LINE" to what the annotation KEY
 * (count, branches or calls) should say on that line of `source`, or null with `error`. */
GHashTable *counts_read(const char *folder, const char *source, GError **error);
