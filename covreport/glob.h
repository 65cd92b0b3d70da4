/* Globs for paths. */
#pragma once

#include <glib.h>

/* Compiles a glob for paths. `*`, `?` and `[...]` stay within a name and `**` crosses folders. A
 * glob without a slash matches at any depth, and one that ends in a plain name or a slash matches
 * all that is under it. */
GRegex *fx_glob_compile(const char *glob, GError **error);
