/* Matches text against wildcards. */
#pragma once

#include <glib.h>

/* Whether `text` matches one of the `patterns`, which end in NULL and may hold `*`, `?` and `[]`.
 */
gboolean fx_matches_any(const char *text, const char *const *patterns);
