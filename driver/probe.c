/* Recognises configure probes by the names that each build system gives their files. */
#include "driver/probe.h"

#include "driver/words.h"

#include <string.h>

/* Matched against the absolute paths of the inputs and the output. */
static const char *const probe_paths[] = {
    /* Autoconf, libtool, and Automake's test of dependency styles */
    "*/conftest",
    "*/conftest.*",
    "*/conftest[0-9].*",
    "*/conftst[0-9].*",
    /* CMake */
    "*/CMakeFiles/CMakeTmp/*",
    "*/CMakeFiles/CMakeScratch/*",
    "*/CMakeFiles/*/CompilerId*/*",
    /* Meson, and muon */
    "*/meson-private/*",
    "*/.muon/test.*",
    /* waf, SCons, autosetup, and the configure scripts of zlib, FFmpeg and nginx */
    "*/.conf_check_*/*",
    "*/.sconf_temp/*",
    "*/conftest__*",
    "*/ztest[0-9]*",
    "*/ffconf.*/*",
    "*/objs/autotest*",
    NULL,
};

static gboolean is_probe_path(const char *folder, const char *path)
{
    g_autofree char *absolute = g_canonicalize_filename(path, folder);
    return fx_matches_any(absolute, probe_paths);
}

gboolean fx_is_probe(const FxArguments *arguments)
{
    g_autofree char *folder = g_get_current_dir();
    gboolean only_null = TRUE;
    FX_EACH_ARGUMENT (argument, arguments) {
        if (argument->role != FX_ROLE_INPUT)
            continue;
        if (is_probe_path(folder, argument->word))
            return TRUE;
        only_null &= strcmp(argument->word, "/dev/null") == 0;
    }
    /* Such as `-Wflag -xc /dev/null`, or `-Wl,--version` with no file at all. */
    if (only_null && (fx_arguments_have(arguments, FX_ROLE_INPUT) || !arguments->output))
        return TRUE;
    return arguments->output && is_probe_path(folder, arguments->output);
}
