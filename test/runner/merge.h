/* Joins the reports of shards. */
#pragma once

#include "test/runner/run.h"

/* Returns the run that the shards' JSON reports make together, as if it had been serial. Returns
 * Null with `error` unless they are all the shards of one run, each once. */
Run *merge_reports(GStrv paths, GError **error);
