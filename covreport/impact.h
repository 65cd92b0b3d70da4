/* Which tests a change touches. */
#pragma once

#include "covreport/runs.h"
#include "covreport/scope.h"

/* The names, in order, of the contexts that ran the lines in `changes`, which are FxChange. The
 * runs may be from before the changes or from after them. `scope` is not to be used afterwards. */
GPtrArray *fx_impacted_tests(const FxRuns *runs, FxScope *scope, const GPtrArray *changes,
                             GError **error);
