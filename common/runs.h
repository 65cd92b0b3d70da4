/* The sum of any number of runs, kept per translation unit. Its size follows the number of
 * different units and contexts, not the number of files that were added. */
#pragma once

#include "common/data_file.h"
#include "common/each.h"

#include <stdio.h>

typedef struct {
    guint64 id;
    GBytes *packed;
    FxMap *map;
    guint64 *values; /* indexed by FxValue; NULL while no data file has held the unit */
    char *origin;    /* the first, in name order, of those data files, or else of its objects */
} FxUnit;

typedef struct {
    GTree *units;     /* guint64 id -> FxUnit */
    GTree *contexts;  /* name -> GHashTable of FxUnit -> GBytes, its share of the values as pairs */
    guint file_count; /* data files added */
    char *shared;     /* the first, in name order, of those with shared counters, or NULL */
    gboolean keeps_contexts;
} FxRuns;

/* No runs yet. Contexts cost time and memory, so they are kept only on request. */
FxRuns *fx_runs_new(gboolean keep_contexts);
void fx_runs_free(FxRuns *runs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxRuns, fx_runs_free)

/* Adds a unit that was compiled into the object `origin`, and that may never have run. */
gboolean fx_runs_add_map(FxRuns *runs, const FxPackedMap *map, const char *origin, GError **error);

/* Adds the counts of `file`, which is named `origin`. A damaged file adds nothing at all. */
gboolean fx_runs_add_file(FxRuns *runs, const FxDataFile *file, const char *origin, GError **error);

/* Drops the contexts that match none of the fnmatch() `globs`, and all counts but those of the
 * rest. */
void fx_runs_select_contexts(FxRuns *runs, char *const *globs);

/* Writes an .fxcov that adds the same counts, contexts and units, whatever order they came in. */
void fx_runs_save(const FxRuns *runs, guint64 build_id, FILE *stream);
