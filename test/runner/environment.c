/* The preflight check, and the variables that tests may rely on. */
#include "test/runner/environment.h"

#include "common/error.h"
#include "test/runner/toolchain.h"

#include <unistd.h>

static const char *const foreign_settings[] = {
    "FXCC_*",  "FXCOV_*",   "FXSAN_*", "CC",        "CXX",      "CFLAGS", "CPPFLAGS",
    "LDFLAGS", "MAKEFLAGS", "MFLAGS",  "MAKELEVEL", "NO_COLOR", "GIT_*",  "SOURCE_DATE_EPOCH",
};

bool environment_preflight(GError **error)
{
    g_autofree char *missing = first_missing_tool("bash gcc diff grep sed awk");
    if (missing)
        return fx_fail(error, "%s is not on PATH, and the tests need it: install it", missing);
    if (!g_file_test(BUILD_ROOT "/test/check-case", G_FILE_TEST_IS_EXECUTABLE))
        return fx_fail(error, "%s is not fully built: use ./dev test", BUILD_ROOT);
    if (access(g_get_tmp_dir(), W_OK | X_OK) != 0)
        return fx_fail(error, "cannot write in %s: set TMPDIR to a writable folder",
                       g_get_tmp_dir());
    return true;
}

void environment_prepare()
{
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        for (gsize i = 0; i < G_N_ELEMENTS(foreign_settings); i++)
            if (g_pattern_match_simple(foreign_settings[i], *name))
                g_unsetenv(*name);

    g_autofree char *path = g_strconcat(BUILD_ROOT "/bin:", g_getenv("PATH"), nullptr);
    g_autofree char *cache = g_build_filename(g_get_user_cache_dir(), "fxcc-tests", nullptr);
    g_setenv("PATH", path, true);
    g_setenv("LC_ALL", "C.UTF-8", true);
    g_setenv("SOURCE_ROOT", SOURCE_ROOT, true);
    g_setenv("BUILD_ROOT", BUILD_ROOT, true);
    g_setenv("TEST_CACHE", cache, false);
    /* fxcc's compiled runtimes stay out of the user's own cache. */
    g_setenv("XDG_CACHE_HOME", BUILD_ROOT "/test/cache", true);
}
