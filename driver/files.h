/* Small jobs on files and their names. */
#pragma once

#include <glib.h>

/* `path` with `extension` in place of its own: ("src/a.c", ".o") gives "src/a.o". */
char *fx_with_extension(const char *path, const char *extension);

/* The text of the file at `path`, such as a child's log; "" if there is none. */
char *fx_text_or_empty(const char *path);

/* Copies the log at `path` to our standard error. */
void fx_replay_log(const char *path);

/* Removes a compiler's output, unless it is a device such as /dev/null or stands for stdout. */
void fx_remove_output(const char *path);

/* `relative`, taken from the folder that holds the running program. */
char *fx_beside_self(const char *relative);
