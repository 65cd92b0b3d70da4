/* Matches names against --filter. */
#include "test/runner/filter.h"

bool passes_filters(GStrv filters, const char *name)
{
    for (char **filter = filters; filter && *filter; filter++) {
        g_autofree char *pattern = g_strconcat("*", *filter, "*", nullptr);
        if (g_pattern_match_simple(pattern, name))
            return true;
    }
    return !filters;
}
