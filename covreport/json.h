/* The parts of the JSON report that the HTML pages use too. */
#pragma once

#include "covreport/report.h"

#include <jansson.h>

/* A count. JSON readers' integers are signed, so it stops at 2^63 - 1. */
json_t *fx_json_count(guint64 count);

/* The arrays `functions` and `decisions` of a file, as docs/json-report.md describes them. */
json_t *fx_json_functions(const FxFile *file);
json_t *fx_json_decisions(const FxFile *file);
