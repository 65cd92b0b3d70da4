/* Shows a row's measurements, and holds them against its limits. */
#pragma once

#include "test/bench/trial.h"

#include <jansson.h>

/* Prints a table of the row's Trials, with their geometric mean and a verdict on each limit. */
void results_print(const GArray *trials);

/* Returns the same as JSON. */
json_t *results_to_json(const GArray *trials);
