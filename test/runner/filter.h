/* What --filter means, to the runner and to the benchmark. */
#pragma once

#include <glib.h>

/* Tells whether `name` contains one of the patterns, which may have * and ?. Null passes all. */
bool passes_filters(GStrv filters, const char *name);
