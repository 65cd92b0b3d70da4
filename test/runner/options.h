/* The runner's command line. */
#pragma once

#include "test/runner/report.h"

typedef struct {
    char *profile; /* as given: names that commas separate */
    GStrv profiles;
    GStrv filters; /* Null for all cases */
    gboolean opt_in;
    int shard_count;
    int shard_index;

    int jobs;
    int timeout; /* 0 leaves each case its own */
    int retries;
    gboolean dry_run;
    gboolean strict;
    gboolean verbose;
    ReportWriter write_report;
    GStrv merge; /* the reports to merge, or null to run tests */

    char *suite;     /* the folder with unit/, e2e/, cases/ and outside/ */
    char *artifacts; /* the folder under which each run keeps its logs */
} Options;

/* Fills zeroed `options` from the arguments. Returns false with `error` on a usage error. */
bool options_parse(Options *options, char **argv, GError **error);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)
