/* fxcc: stands in for the C compiler, and adds coverage, run-time checks and reproducibility. */
#include "common/error.h"
#include "driver/build.h"
#include "driver/commands.h"

#include <stdio.h>

/* Counts how many times fxcc has been started by a compiler that fxcc started. */
#define DEPTH_VARIABLE "FXCC_DEPTH"
static constexpr int MAX_DEPTH = 16;

static bool guard_against_loops(GError **error)
{
    const char *text = g_getenv(DEPTH_VARIABLE);
    guint64 depth = text ? g_ascii_strtoull(text, nullptr, 10) : 0;
    if (depth >= MAX_DEPTH)
        return fx_fail(error, "the compiler runs fxcc again, without end; name the real one first "
                              "on the command line, or in FXCC_CC");
    g_autofree char *deeper = g_strdup_printf("%u", (guint)depth + 1);
    return g_setenv(DEPTH_VARIABLE, deeper, true);
}

static FxStatus run(char **words, GError **error)
{
    FxStatus status = 0;
    if (fx_command_run(words, &status, error))
        return status;
    if (!guard_against_loops(error))
        return FX_STATUS_ERROR;
    g_autoptr(FxArguments) arguments = fx_arguments_parse(words, error);
    g_autoptr(FxCompiler) compiler = arguments ? fx_compiler_find(arguments, error) : nullptr;
    return compiler ? fx_build(arguments, compiler, error) : FX_STATUS_ERROR;
}

int main([[maybe_unused]] int argc, char **argv)
{
    g_set_prgname(argv[0]);
    g_autoptr(GError) error = nullptr;
    FxStatus status = run(argv + 1, &error);
    if (error)
        fprintf(stderr, "fxcc: error: %s\n", error->message);
    return fx_process_finish(status);
}
