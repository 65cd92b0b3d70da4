/* Text as editors save it: with or without a byte order mark, and with any line endings. */
#pragma once

#include <glib.h>

/* The contents of a file, or for "-" of standard input, without a byte order mark. An error names
 * the file. */
char *fx_text_file_read(const char *path, GError **error);

/* Identifies a source's text, whatever its line endings and with or without a byte order mark. */
guint64 fx_source_hash(const char *text, gsize size);

/* How many bytes at the start of `text` are a byte order mark. */
gsize fx_byte_order_mark_size(const char *text, gsize size);
