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

/* Runs `command`, or nothing if it is null. Its standard output goes to the file `stdout` in the
 * site's folder. `cost` may be null. Returns false with `error` unless its status is 0. */
bool shell_run(const Site *site, const char *command, Cost *cost, GError **error);

/* Returns a digest of the file's bytes, or null with `error`. */
char *digest_file(const char *path, GError **error);
