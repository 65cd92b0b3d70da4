/* The sum of any number of data files, in which every run counts once.
 *
 * One series of runs may arrive several times: from its program's file, from a copy of that, and
 * from files that --save wrote earlier. Of those, one that another contains is dropped. Only such
 * series are held apart, so memory follows the units and contexts, not the number of files. */
#pragma once

#include "covreport/counts.h"

#include <stdio.h>

/* What costs time and memory, and so is kept only on request. Each includes those before it. */
typedef enum {
    FX_KEEP_TOTAL,
    FX_KEEP_CONTEXTS,
    FX_KEEP_SERIES /* for fx_runs_save() */
} FxDetail;

typedef struct {
    FxDetail detail;
    GTree *units;         /* guint64 id -> FxMeasuredUnit */
    GTree *series;        /* guint64 id -> FxVersions */
    FxCounts *sum;        /* whole after fx_runs_finish() */
    guint file_count;     /* data files added */
    char *shared;         /* the first, in name order, of those with shared counters, or null */
    guint64 packed_bytes; /* of all maps */
} FxRuns;

/* What the files hold of one series. */
typedef struct {
    guint64 id;
    guint expected_count;
    GPtrArray *counts; /* FxCounts, none of which contains another */
} FxVersions;

FxRuns *fx_runs_new(FxDetail detail);
void fx_runs_free(FxRuns *runs);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxRuns, fx_runs_free)

/* Announces a file. Do so for all of them before adding the first, unless series are kept. */
void fx_runs_expect_file(FxRuns *runs, const FxDataFile *file);

/* Adds the counts of `file`, which is named `origin`. A damaged file adds nothing at all. */
bool fx_runs_add_file(FxRuns *runs, const FxDataFile *file, const char *origin, GError **error);

/* Adds a unit that was compiled into the object `origin`, and that may never have run. */
bool fx_runs_add_map(FxRuns *runs, const FxPackedMap *map, const char *origin, GError **error);

/* Completes the sum. Call it once, after the last file. */
void fx_runs_finish(FxRuns *runs);

/* Applies fx_counts_select_contexts() to the sum and to each series. */
void fx_runs_select_contexts(FxRuns *runs, const char *const *globs);

/* Writes an .fxcov with the same series, contexts and units, whatever order they came in. */
void fx_runs_save(const FxRuns *runs, FILE *stream);
