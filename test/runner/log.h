/* The logs of a run: artifacts/TIMESTAMP/CASE.log holds all that a case printed. */
#pragma once

#include "test/runner/run.h"

/* Makes a new folder under `artifacts` for this run. Returns its path, or null with `error`. */
char *log_make_folder(const char *artifacts, GError **error);

/* Returns where the case's present attempt is logged, and makes the folders on the way. */
char *log_path(const char *folder, const Case *test);

/* Returns as many of the log's last lines as suit a report, each with its newline. */
char *log_tail(const char *path);

/* If the log ends with "DISPOSITION: REASON", skips `test` accordingly and returns true. */
bool log_read_skip(const char *path, Case *test);
