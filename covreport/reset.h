/* Removes the data that the options name. */
#pragma once

#include "covreport/options.h"

/* Unlinks what programs have written. Files from --save and --merge are not theirs, and stay; the
 * paths of the saved files that a folder search met are appended to `kept`. */
bool fx_reset(const FxOptions *options, GPtrArray *kept, GError **error);
