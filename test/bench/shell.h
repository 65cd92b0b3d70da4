/* Runs one command of the tables, and measures it. */
#pragma once

#include <glib.h>

typedef struct {
    double seconds; /* by the clock */
    double cpu_seconds;
    double megabytes; /* the peak of the largest process */
} Cost;

/* Where and how commands run. */
typedef struct {
    char *folder;
    const char *compiler;
    const char *flags;
} Site;

/* Runs `command`, or nothing if it is NULL. Its standard output goes to the file `stdout` in the
 * site's folder. `cost` may be NULL. Returns FALSE with `error` unless its status is 0. */
gboolean shell_run(const Site *site, const char *command, Cost *cost, GError **error);

/* Returns a digest of the file's bytes, or NULL with `error`. */
char *digest_file(const char *path, GError **error);
