/* The parts of the JSON report that the HTML pages use too. */
#pragma once

#include "covreport/report.h"

#include <jansson.h>

/* A file's `functions`, and the entry of its `decisions` that begins with the row `first`, as
 * docs/json-report.md describes them. */
json_t *fx_json_functions(const FxFile *file);
json_t *fx_json_decision(const FxConditionRow *first);
