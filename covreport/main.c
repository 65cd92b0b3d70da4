/* cov-report: reads coverage data, merges it, writes reports and judges gates.
 *
 *     inputs -> load -> runs -> merge -> markers, diff -> report -> formats, gates
 *                       |       |
 *                       |       scope, filters: which source it is; rows: its counts
 *                       series, counts: the values of each unit */
#include "common/error.h"
#include "covreport/build.h"
#include "covreport/diff.h"
#include "covreport/gates.h"
#include "covreport/impact.h"
#include "covreport/load.h"
#include "covreport/output.h"
#include "covreport/reset.h"
#include "covreport/wording.h"

#include <errno.h>
#include <locale.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

typedef enum {
    STATUS_FINE,
    STATUS_ERROR,
    STATUS_GATE_FAILED
} Status;

static void say(const char *severity, const char *message)
{
    g_autofree char *printable = fx_printable(message);
    fflush(stdout);
    fprintf(stderr, "cov-report: %s%s\n", severity, printable);
}

/* Takes over `error`. */
static Status fail(GError *error)
{
    say("error: ", error->message);
    g_error_free(error);
    return STATUS_ERROR;
}

static bool run_command(const FxOptions *options, GError **error)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (fx_options_pipe_data(options))
        posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t child = 0;
    const char *program = options->command[0];
    int cause = posix_spawnp(&child, program, &actions, nullptr, options->command, environ);
    posix_spawn_file_actions_destroy(&actions);

    int status = 0;
    if (cause != 0 || waitpid(child, &status, 0) < 0)
        return fx_fail(error, "cannot run %s: %s", program, g_strerror(cause ? cause : errno));
    if (WIFSIGNALED(status))
        return fx_fail(error, "%s failed: %s", program, g_strsignal(WTERMSIG(status)));
    if (WEXITSTATUS(status) != 0)
        return fx_fail(error, "%s failed with status %d", program, WEXITSTATUS(status));
    return true;
}

static FxDetail needed_detail(const FxOptions *options)
{
    bool needs_contexts = options->contexts || options->list_tests;
    for (int format = 0; format < FX_FORMAT_COUNT; format++)
        needs_contexts |= options->outputs[format] && fx_formats[format].shows_tests;
    if (options->save)
        return FX_KEEP_SERIES;
    return needs_contexts ? FX_KEEP_CONTEXTS : FX_KEEP_TOTAL;
}

static bool select_contexts(const FxOptions *options, FxRuns *runs, GError **error)
{
    GTree *contexts = runs->sum->contexts;
    if ((options->contexts || options->list_tests) && g_tree_nnodes(contexts) == 0)
        return fx_fail(error, "the data names no tests; run each with FXCOV_CONTEXT=NAME");
    if (!options->contexts)
        return true;
    g_autofree char *example = g_strdup(g_tree_node_key(g_tree_node_first(contexts)));
    fx_runs_select_contexts(runs, (const char *const *)options->contexts);
    if (g_tree_nnodes(contexts) > 0)
        return true;
    g_autofree char *globs = g_strjoinv("' or '", options->contexts);
    return fx_fail(error, "no test matches --context '%s'; names look like %s", globs, example);
}

static bool save(const FxRuns *runs, const char *path, GError **error)
{
    FxOutput output;
    if (!fx_output_open(&output, path, error))
        return false;
    fx_runs_save(runs, output.stream);
    return fx_output_close(&output, error);
}

static bool list_tests(const FxOptions *options, const FxRuns *runs, const GPtrArray *changes,
                       GError **error)
{
    g_autoptr(GPtrArray) tests = fx_impacted_tests(runs, options->scope, changes, error);
    FxOutput output;
    if (!tests || !fx_output_open(&output, "-", error))
        return false;
    for (guint i = 0; i < tests->len; i++)
        fprintf(output.stream, "%s\n", (const char *)tests->pdata[i]);
    return fx_output_close(&output, error);
}

static bool write_reports(const FxOptions *options, const FxReport *report, GError **error)
{
    for (FxFormatId format = 0; format < FX_FORMAT_COUNT; format++)
        for (char **path = options->outputs[format]; path && *path; path++)
            if (!fx_format_write(format, report, &options->style, *path, error))
                return false;
    return true;
}

/* Everything between finding the data and judging the gates. */
static bool produce(const FxOptions *options, const GPtrArray *ignored, FxRuns *runs,
                    FxReport *report, GError **error)
{
    g_autoptr(GPtrArray) changes =
        options->diff ? fx_diff_load(options->diff, report->root, error) : nullptr;
    if (options->diff && !changes)
        return false;
    if (!fx_load(options, ignored, runs, report, error) || !select_contexts(options, runs, error) ||
        (options->save && !save(runs, options->save, error)))
        return false;
    if (options->list_tests)
        return list_tests(options, runs, changes, error);
    return fx_report_build(report, runs, options, changes, error) &&
           write_reports(options, report, error);
}

static Status judge_gates(const FxOptions *options, const FxReport *report)
{
    Status status = STATUS_FINE;
    for (FxMeasure measure = 0; measure < FX_MEASURE_COUNT; measure++) {
        GError *error = nullptr;
        if (!options->gates[measure])
            continue;
        if (!fx_gate_can_judge(report, measure, &error))
            return fail(error);
        g_autofree char *shortfall = fx_gate_judge(report, measure, options->gates[measure]);
        if (shortfall) {
            say("", shortfall);
            status = STATUS_GATE_FAILED;
        }
    }
    return status;
}

static Status report_on_data(const FxOptions *options, const GPtrArray *ignored)
{
    g_autoptr(FxRuns) runs = fx_runs_new(needed_detail(options));
    g_autoptr(FxReport) report = fx_report_new(fx_scope_root(options->scope));
    GError *error = nullptr;
    bool produced = produce(options, ignored, runs, report, &error);

    bool notes_are_on_screen = produced && options->outputs[FX_TEXT] && isatty(STDOUT_FILENO);
    for (guint i = 0; i < report->notes->len && !notes_are_on_screen; i++)
        say("warning: ", g_array_index(report->notes, FxNote, i).message);
    if (!produced)
        return fail(error);
    Status status = options->list_tests ? STATUS_FINE : judge_gates(options, report);
    return fx_report_find_note(report, FX_NOTE_UNREADABLE) ? STATUS_ERROR : status;
}

static Status run(char **arguments)
{
    GError *error = nullptr;
    g_autoptr(FxOptions) options = fx_options_parse(arguments, &error);
    if (!options)
        return fail(error);
    if (options->version) {
        puts("cov-report " FXCC_VERSION);
        return STATUS_FINE;
    }

    g_autoptr(GPtrArray) kept = g_ptr_array_new_with_free_func(g_free);
    if ((options->reset || options->command) && !fx_reset(options, kept, &error))
        return fail(error);
    for (guint i = 0; i < kept->len; i++) {
        g_autofree char *message =
            g_strdup_printf("%s comes from --save, so it is kept%s", (char *)kept->pdata[i],
                            options->command ? "; name it to add it to this report" : "");
        say("note: ", message);
    }
    if (options->reset && !options->command)
        return STATUS_FINE;

    /* What failing tests did cover is still worth seeing. */
    bool command_passed = !options->command || run_command(options, &error);
    Status status = report_on_data(options, kept);
    return command_passed ? status : fail(error);
}

int main([[maybe_unused]] int argc, char **argv)
{
    setlocale(LC_CTYPE, "");
    g_set_prgname("cov-report");
    return (int)run(argv);
}
