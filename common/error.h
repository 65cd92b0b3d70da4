/* The error domain of every fxcc program. */
#pragma once

#include <glib.h>

/* Sets `error` to a message that names the file, the cause and the way out. Returns false. */
bool fx_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
