/* Brings a whole file into memory, by mapping it unless it is small. */
#pragma once

#include <glib.h>

/* The bytes of a regular file. Anything else is refused without blocking. An error tells the cause,
 * and leaves naming the file to the caller. */
GBytes *fx_file_map(const char *path, GError **error);

/* The same, always mapped, so that the bytes follow what others write. They hold a read lock on the
 * file's first byte for as long as they live, where the file system has locks. */
GBytes *fx_file_map_locked(const char *path, GError **error);
