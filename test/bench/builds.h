/* The builds that rows measure. Each is kept in the cache until its recipe or its tools change. */
#pragma once

#include "test/bench/shell.h"
#include "test/bench/table.h"

typedef struct {
    const Program *program;
    Site site;
    GError *error; /* why builds_make failed */
} Build;

/* Returns an empty set of builds, by folder. */
GHashTable *builds_new();

/* Returns the set's build of this program, compiler and flags, adding it if it is new. */
Build *builds_get(GHashTable *builds, const Program *program, const char *compiler,
                  const char *flags);

/* Brings the `wanted` builds, of which none is listed twice, up to date, `jobs` at a time. */
void builds_make(const GPtrArray *wanted, int jobs);

/* Builds from nothing, whatever the cache holds. `cost` may be null. */
bool build_afresh(const Build *build, Cost *cost, GError **error);
