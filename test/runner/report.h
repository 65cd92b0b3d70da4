/* The formats in which a run is reported on standard output. */
#pragma once

#include "test/runner/run.h"

typedef void (*ReportWriter)(const Run *run);

/* For people. The last line is "N passed, N failed, N skipped". */
void report_text(const Run *run);
void report_junit(const Run *run);
void report_json(const Run *run);

/* Reads a file that report_json wrote. Returns null with `error` if it is not one. */
Run *report_read_json(const char *path, GError **error);
