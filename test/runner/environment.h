/* The environment in which every test runs. */
#pragma once

#include <glib.h>

/* Checks that tests can run at all. Returns false with `error` if not. */
bool environment_preflight(GError **error);

/* Changes this process's environment into the one that tests inherit: the built programs come
 * first on PATH, and none of the user's settings for compilers or fxcc remains. */
void environment_prepare();
