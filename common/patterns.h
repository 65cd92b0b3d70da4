/* Matches text against wildcards. */
#pragma once

#include <glib.h>

/* Whether `text` matches one of the `patterns`, which end in null and may hold `*`, `?` and `[]`.
 */
bool fx_matches_any(const char *text, const char *const *patterns);
