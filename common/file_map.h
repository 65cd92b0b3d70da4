/* Reads a file by mapping it into memory. */
#pragma once

#include <glib.h>

/* The bytes of a regular file; they follow what others write to it. Anything else is refused
 * without blocking. An error tells the cause, and leaves naming the file to the caller. */
GBytes *fx_file_map(const char *path, GError **error);

/* The same, holding a read lock on the file's first byte for as long as the bytes live, where the
 * file system has locks. */
GBytes *fx_file_map_locked(const char *path, GError **error);
