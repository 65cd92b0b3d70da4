/* The conformance model that every kind of test shares: cases, what became of them, and a run. */
#pragma once

#include <glib.h>

typedef enum {
    DISPOSITION_EXECUTABLE,  /* it runs, and passes or fails */
    DISPOSITION_DIAGNOSTIC,  /* its only outcome is a compiler's diagnostic */
    DISPOSITION_UNSUPPORTED, /* this machine lacks something that it needs */
    DISPOSITION_LEGACY,      /* it relies on behaviour that the toolchain does not have */
    DISPOSITION_COUNT,
} Disposition;

typedef enum {
    RESULT_PASSED,
    RESULT_FLAKY, /* failed, then passed when retried */
    RESULT_FAILED,
    RESULT_SKIPPED, /* not Executable, or a dry run */
    RESULT_COUNT,
} Result;

extern const char *const disposition_names[DISPOSITION_COUNT];
extern const char *const result_names[RESULT_COUNT];

typedef struct {
    char *name;
    guint ordinal; /* its place after filtering, before sharding */
    GStrv command;
    GStrv environment; /* settings beyond those of the whole run */
    guint timeout;     /* seconds */

    Disposition disposition;
    Result result;
    char *message; /* why it failed or was skipped, in UTF-8; otherwise null */
    guint attempts;
    double duration;
} Case;

typedef struct {
    char *profile;
    char *selection; /* a digest of the filtered names, which all shards of one run share */
    guint total;     /* cases after filtering, in all shards */
    guint shard_count;
    guint shard_index;
    GPtrArray *cases; /* this shard's */
    double duration;
} Run;

/* Returns an Executable case that has not run. */
Case *case_new(const char *name);
void case_free(gpointer data);

/* Sets the result, and a message that may be null or in any encoding. */
void case_conclude(Case *test, Result result, const char *message);

/* Gives the case a disposition other than Executable. */
void case_skip(Case *test, Disposition disposition, const char *reason);

/* Returns an unsharded run without cases. */
Run *run_new(const char *profile);
void run_free(Run *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Run, run_free)

/* Numbers the `filtered` cases, and moves those of the run's shard into it. Empties `filtered`. */
void run_take_shard(Run *run, GPtrArray *filtered);

guint run_count(const Run *run, Result result);

/* Tells whether no case failed and, if `strict`, none was Unsupported. */
bool run_succeeded(const Run *run, bool strict);
