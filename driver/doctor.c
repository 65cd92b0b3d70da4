/* Builds a small program in each mode, as a user would, and checks what comes of running it. */
#include "driver/doctor.h"

#include "common/config.h"
#include "driver/files.h"
#include "driver/runtime.h"
#include "driver/words.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static constexpr int SHOWN_LINES = 6;

/* With an argument it reads past the array. Without, one line does not run. */
static const char sample[] = "#include <stdio.h>\n"
                             "static int table[2];\n"
                             "int main(int argc, char **argv)\n"
                             "{\n"
                             "    if (argc > 1 && argv[1])\n"
                             "        return table[argc];\n"
                             "    return puts(\"ran at \" __TIME__) < 0;\n"
                             "}\n";

typedef struct {
    const FxArguments *arguments;
    FxCompiler *compiler;
    char *folder;
    char *source;
    char *program;
    char *log;
    bool can_run; /* a cross compiler's programs cannot be run here */
} Clinic;

static void clinic_clear(Clinic *clinic)
{
    g_free(clinic->folder);
    g_free(clinic->source);
    g_free(clinic->program);
    g_free(clinic->log);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Clinic, clinic_clear)

static bool log_holds(const Clinic *clinic, const char *text)
{
    g_autofree char *log = fx_text_or_empty(clinic->log);
    return strstr(log, text) != nullptr;
}

/* Builds the sample. A warning from fxcc means that the option did not take. */
static bool build(const Clinic *clinic, const char *option)
{
    g_autoptr(GPtrArray) command = fx_words_new();
    g_ptr_array_add(command, fx_beside_self("fxcc"));
    fx_words_add(command, "-no-coverage", "--sanitize=off", "-no-reproducible", option, nullptr);
    fx_words_extend(command, clinic->compiler->words);
    fx_words_add(command, "-o", clinic->program, clinic->source, nullptr);
    fx_arguments_select(clinic->arguments, FX_ROLES_NOT_OURS, command);
    return fx_process_run(command, (FxStreams){.errors = clinic->log}) == 0 &&
           !log_holds(clinic, "fxcc: warning");
}

/* Runs in the scratch folder, away from the project's own filters and gate. The shell keeps a
 * program that cannot start, or that aborts, out of our own output. */
static FxStatus run(const Clinic *clinic, const char *program, const char *argument)
{
    g_autoptr(GPtrArray) command = fx_words_new();
    fx_words_add(command, "/bin/sh", "-c", "ulimit -c 0; cd \"$0\" && exec \"$@\" 2>&1",
                 clinic->folder, program, argument, nullptr);
    return fx_process_run(command, (FxStreams){"/dev/null", clinic->log, "/dev/null"});
}

static bool try_coverage(const Clinic *clinic)
{
    if (!clinic->can_run)
        return true;
    g_autofree char *report = fx_beside_self("cov-report");
    g_autofree char *data = g_strconcat(clinic->program, ".fxcov", nullptr);
    unlink(data);
    return run(clinic, clinic->program, nullptr) == 0 && run(clinic, report, data) == 0 &&
           log_holds(clinic, "TOTAL: 3/4 lines");
}

static bool try_sanitizer(const Clinic *clinic)
{
    return !clinic->can_run ||
           (run(clinic, clinic->program, "x") != 0 && log_holds(clinic, "RangeError"));
}

static GBytes *read_program(const Clinic *clinic)
{
    char *bytes = nullptr;
    gsize size = 0;
    g_file_get_contents(clinic->program, &bytes, &size, nullptr);
    return g_bytes_new_take(bytes, size);
}

static bool try_reproducible(const Clinic *clinic)
{
    g_autoptr(GBytes) first = read_program(clinic);
    g_usleep(G_USEC_PER_SEC); /* stamps count whole seconds */
    if (!build(clinic, "-reproducible"))
        return false;
    g_autoptr(GBytes) second = read_program(clinic);
    g_file_set_contents(clinic->log, "two builds differ; 'fxrepro diff' says why", -1, nullptr);
    return g_bytes_equal(first, second);
}

static const struct {
    const char *option;
    bool (*try)(const Clinic *clinic);
    bool needs_run;
} trials[] = {
    {"-coverage", try_coverage, true},          {"-coverage-atomic", try_coverage, true},
    {"-coverage-mcdc", try_coverage, true},     {"--sanitize=undefined", try_sanitizer, true},
    {"-reproducible", try_reproducible, false},
};

static void print_row(const char *name, const char *text)
{
    printf("%-22s%s\n", name, text);
    fflush(stdout);
}

static void print_failure(const Clinic *clinic, const char *name)
{
    print_row(name, "FAILED");
    g_autofree char *log = fx_text_or_empty(clinic->log);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(log), "\n", -1);
    for (guint i = 0; lines[i] && i < SHOWN_LINES; i++)
        printf("    %s\n", lines[i]);
}

static bool print_setting(FxCompiler *compiler, GError **error)
{
    static const char *const families[] = {
        [FX_FAMILY_GCC] = "gcc", [FX_FAMILY_CLANG] = "clang", [FX_FAMILY_OTHER] = "generic"};
    g_autoptr(FxConfig) config = fx_config_find(".", error);
    if (!config)
        return false;
    g_autofree char *words = g_strjoinv(" ", (char **)compiler->words->pdata);
    g_autofree char *described =
        g_strdup_printf("%s (%s options)", words, families[fx_compiler_family(compiler)]);
    g_autofree char *cache = fx_runtime_cache_folder();
    print_row("fxcc", FXCC_VERSION);
    print_row("compiler", described);
    print_row("config file", config->path ? config->path : "none");
    print_row("runtime cache", cache ? cache : "none: each link builds the runtime");
    return true;
}

static bool run_trials(Clinic *clinic)
{
    if (!build(clinic, nullptr)) {
        print_failure(clinic, "plain build");
        return false;
    }
    clinic->can_run = run(clinic, clinic->program, nullptr) == 0 && log_holds(clinic, "ran at");
    print_row("plain build", clinic->can_run ? "ok" : "ok; its programs do not run here");
    bool all_work = true;
    for (gsize i = 0; i < G_N_ELEMENTS(trials); i++) {
        bool works = build(clinic, trials[i].option) && trials[i].try(clinic);
        if (works)
            print_row(trials[i].option,
                      trials[i].needs_run && !clinic->can_run ? "builds; not run" : "ok");
        else
            print_failure(clinic, trials[i].option);
        all_work &= works;
    }
    return all_work;
}

FxStatus fx_doctor(const FxArguments *arguments, FxCompiler *compiler, GError **error)
{
    g_auto(Clinic) clinic = {arguments, compiler, .folder = fx_scratch_path("", error)};
    if (!clinic.folder || !print_setting(compiler, error))
        return FX_STATUS_ERROR;
    clinic.source = g_build_filename(clinic.folder, "sample.c", nullptr);
    /* MinGW would add .exe to any other name. */
    clinic.program = g_build_filename(clinic.folder, "sample.exe", nullptr);
    clinic.log = g_build_filename(clinic.folder, "log", nullptr);
    if (!g_file_set_contents(clinic.source, sample, -1, error))
        return FX_STATUS_ERROR;
    g_unsetenv("FXCOV_DIR");
    g_unsetenv("FXSAN_OPTIONS");
    return run_trials(&clinic) ? 0 : FX_STATUS_ERROR;
}
