/* Finds the cases of a suite. */
#pragma once

#include "test/runner/options.h"

/* Returns the Cases that the profiles and filters select, in an order that is the same on every
 * machine, or null with `error` if a test describes itself wrongly. */
GPtrArray *discover_cases(const Options *options, GError **error);
