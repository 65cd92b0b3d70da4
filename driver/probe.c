/* Recognises configure probes by the names that each build system gives their files. */
#include "driver/probe.h"

#include "common/patterns.h"
#include "driver/words.h"

#include <string.h>

/* Matched against the base names of the inputs and the output: Autoconf, libtool, Automake's test
 * of dependency styles, and autosetup. */
static const char *const probe_names[] = {"conftest",       "conftest.*",  "conftest[0-9].*",
                                          "conftst[0-9].*", "conftest__*", nullptr};

/* Matched against their absolute paths, where `*` also matches a slash. */
static const char *const probe_paths[] = {
    /* CMake */
    "*/CMakeFiles/CMakeTmp/*",
    "*/CMakeFiles/CMakeScratch/*",
    "*/CMakeFiles/*/CompilerId*/*",
    /* Meson, and muon */
    "*/meson-private/*",
    "*/.muon/test.*",
    /* waf, SCons, FFmpeg and nginx */
    "*/.conf_check_*/*",
    "*/.sconf_temp/*",
    "*/ffconf.*/test*",
    "*/objs/autotest",
    "*/objs/autotest.c",
    nullptr,
};

/* A user may well have a ztest1.c, but zlib's configure script leaves a log beside its own. */
static bool is_probe_of_zlib(const char *name)
{
    return fx_matches_any(name, FX_LIST("ztest[0-9]*")) &&
           g_file_test("configure.log", G_FILE_TEST_EXISTS);
}

static bool is_probe_path(const char *folder, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, folder);
    const char *name = strrchr(absolute, '/') + 1;
    return fx_matches_any(name, probe_names) || fx_matches_any(absolute, probe_paths) ||
           is_probe_of_zlib(name);
}

bool fx_is_probe(const FxArguments *arguments)
{
    g_autofree char *folder = g_get_current_dir();
    bool only_null = true;
    FX_EACH_ARGUMENT (argument, arguments) {
        if (argument->role != FX_ROLE_INPUT)
            continue;
        if (is_probe_path(folder, argument->word))
            return true;
        only_null &= strcmp(argument->word, "/dev/null") == 0;
    }
    /* Such as `-Wflag -xc /dev/null`, or `-Wl,--version` with no file at all. */
    if (only_null && (fx_arguments_have(arguments, FX_ROLE_INPUT) || !arguments->output))
        return true;
    return arguments->output && is_probe_path(folder, arguments->output);
}
