/* What fxcc does other than compile. */
#include "driver/commands.h"

#include "common/error.h"
#include "common/patterns.h"
#include "driver/doctor.h"
#include "driver/files.h"
#include "driver/options.h"
#include "driver/runtime.h"
#include "driver/words.h"

#include <stdio.h>
#include <string.h>

static const char help[] =
    "Usage: fxcc [OPTIONS] [COMPILER...] ARGS...\n"
    "Compile C with coverage, run-time checks or reproducible output, on your own compiler.\n"
    "\n"
    "The compiler is the leading words that name programs, else $FXCC_CC, else cc.\n"
    "These options may stand anywhere, or come from $FXCC_FLAGS or fxcc.config:\n"
    "  -coverage             count lines, functions and branches\n"
    "  -coverage-atomic      the same, with atomic increments\n"
    "  -coverage-mcdc        also conditions and MC/DC\n"
    "  -coverage-plain       the same counts from a counter per statement, to check against\n"
    "  --sanitize=undefined  every run-time check, and the narrowing warning\n"
    "  --sanitize=LIST       some of rangechecks,overflowchecks,divcheck,shiftchecks,...\n"
    "  -reproducible         same source, same bytes\n"
    "  -no-coverage, --sanitize=off, -no-reproducible\n"
    "                        turn off what the environment or fxcc.config turned on\n"
    "\n"
    "Commands:\n"
    "  --cov-report ARGS     run cov-report\n"
    "  --doctor              try the compiler, and say what works\n"
    "  --print-runtime       print the runtime objects, for a link that fxcc does not run\n"
    "  --print-include-dir   print the folder of <fxsan.h> and <fxcov.h>\n"
    "  --help, --version     with a compiler named before them, these are the compiler's\n"
    "\n"
    "Examples:\n"
    "  fxcc -coverage -o app app.c && ./app && cov-report app\n"
    "  make CC='fxcc -coverage clang' && make test && cov-report --fail-under 80\n"
    "  cmake -B build -DCMAKE_C_COMPILER=fxcc -DCMAKE_C_FLAGS=--sanitize=undefined\n"
    "  fxcc -reproducible x86_64-w64-mingw32-gcc -o app.exe app.c\n"
    "\n"
    "See also 'man fxcc'.\n";

static FxStatus print_include_folder([[maybe_unused]] const FxArguments *arguments,
                                     [[maybe_unused]] FxCompiler *compiler, GError **error)
{
    g_autofree char *folder = fx_runtime_include_folder(error);
    if (!folder)
        return FX_STATUS_ERROR;
    puts(folder);
    return 0;
}

/* Prints the runtimes that the options in force call for; with none, both. */
static FxStatus print_runtime(const FxArguments *arguments, FxCompiler *compiler, GError **error)
{
    FxOptions options;
    if (!fx_options_resolve(&options, arguments, ".", error))
        return FX_STATUS_ERROR;
    g_autofree char *cache = fx_runtime_cache_folder();
    if (!cache) {
        fx_fail(error, "there is no folder to keep the runtime in; set FXCC_CACHE_DIR");
        return FX_STATUS_ERROR;
    }
    const bool wanted[] = {
        [FX_RUNTIME_COVERAGE] = options.coverage || !options.checks,
        [FX_RUNTIME_SANITIZER] = options.checks || !options.coverage,
    };
    for (FxRuntime runtime = 0; runtime < G_N_ELEMENTS(wanted); runtime++) {
        g_autofree char *object =
            wanted[runtime] ? fx_runtime_object(runtime, compiler, arguments, error) : nullptr;
        if (wanted[runtime] && !object)
            return FX_STATUS_ERROR;
        if (object)
            puts(object);
    }
    return 0;
}

typedef struct {
    const char *name;
    FxStatus (*run)(const FxArguments *arguments, FxCompiler *compiler, GError **error);
} Command;

/* These take a compiler and flags, as a compile does. */
static const Command commands[] = {
    {"--doctor", fx_doctor},
    {"--print-include-dir", print_include_folder},
    {"--print-runtime", print_runtime},
};

static FxStatus run_with_compiler(const Command *command, char **words, GError **error)
{
    g_autoptr(GPtrArray) rest = fx_words_new();
    for (; *words; words++)
        fx_words_add_if(rest, strcmp(*words, command->name) != 0, *words);
    g_autoptr(FxArguments) arguments = fx_arguments_parse((char **)rest->pdata, error);
    g_autoptr(FxCompiler) compiler = arguments ? fx_compiler_find(arguments, error) : nullptr;
    return compiler ? command->run(arguments, compiler, error) : FX_STATUS_ERROR;
}

static FxStatus run_report(char **words)
{
    g_autoptr(GPtrArray) command = fx_words_new();
    g_ptr_array_add(command, fx_beside_self("cov-report"));
    for (; *words; words++)
        fx_words_add(command, *words, nullptr);
    return fx_process_hand_over(command);
}

/* Build systems identify the compiler by what `$CC --version` prints: libtool and Meson take its
 * first lines. So the compiler speaks first, and fxcc signs below. */
static FxStatus print_compiler_version([[maybe_unused]] const FxArguments *arguments,
                                       FxCompiler *compiler, [[maybe_unused]] GError **error)
{
    g_autoptr(GPtrArray) command = fx_compiler_command(compiler);
    fx_words_add(command, "--version", nullptr);
    return fx_process_run(command, (FxStreams){});
}

bool fx_command_run(char **words, FxStatus *status, GError **error)
{
    static const Command version = {"--version", print_compiler_version};
    bool alone = words[0] && !words[1];
    if (alone && fx_matches_any(words[0], FX_LIST("--help", "-h"))) {
        *status = fputs(help, stdout) == EOF;
        return true;
    }
    if (alone && strcmp(words[0], version.name) == 0) {
        run_with_compiler(&version, words, nullptr);
        *status = puts("fxcc " FXCC_VERSION) == EOF;
        return true;
    }
    for (char **word = words; *word; word++) {
        if (strcmp(*word, "--cov-report") == 0) {
            *status = run_report(word + 1);
            return true;
        }
        for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
            if (strcmp(*word, commands[i].name) == 0) {
                *status = run_with_compiler(&commands[i], words, error);
                return true;
            }
        }
    }
    return false;
}
