/* Matches text against wildcards. */
#include "common/patterns.h"

#include <fnmatch.h>

bool fx_matches_any(const char *text, const char *const *patterns)
{
    for (; *patterns; patterns++)
        if (fnmatch(*patterns, text, 0) == 0)
            return true;
    return false;
}
