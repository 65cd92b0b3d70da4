/* Resolves and compares paths. */
#pragma once

#include <glib.h>

/* `path`, taken from the folder `base` or else the working one, as an absolute path with every
 * link resolved as far as it exists. */
char *fx_path_resolve(const char *path, const char *base);

/* What follows `folder` in `path`, without a leading slash; null if `path` is not inside. */
const char *fx_path_inside(const char *path, const char *folder);

/* The name of a source in a coverage map: absolute if `root` is null. Else it is relative to the
 * build folder if it was generated there, and otherwise to `root` if it lies in that. */
char *fx_path_in_map(const char *source, const char *root);
