/* The test runner: discover, filter, shard, execute, report. docs/testing.md is its manual. */
#include "test/runner/discover.h"
#include "test/runner/environment.h"
#include "test/runner/execute.h"
#include "test/runner/merge.h"

#include <locale.h>
#include <stdio.h>

enum {
    STATUS_PASSED,
    STATUS_FAILED,
    STATUS_CANNOT_RUN
};

static void list_without_running(Run *run, const Options *options)
{
    for (guint i = 0; i < run->cases->len; i++) {
        Case *test = run->cases->pdata[i];
        if (test->disposition == DISPOSITION_EXECUTABLE)
            case_conclude(test, RESULT_SKIPPED, "dry run");
        if (options->write_report == report_text)
            puts(test->name);
    }
}

static Run *run_tests(const Options *options, GError **error)
{
    if (!environment_preflight(error))
        return nullptr;
    environment_prepare();
    g_autoptr(GPtrArray) cases = discover_cases(options, error);
    if (!cases)
        return nullptr;

    g_autoptr(Run) run = run_new(options->profile);
    run->shard_count = (guint)options->shard_count;
    run->shard_index = (guint)options->shard_index;
    run_take_shard(run, cases);
    if (options->dry_run)
        list_without_running(run, options);
    else if (!execute_run(run, options, error))
        return nullptr;
    return g_steal_pointer(&run);
}

int main([[maybe_unused]] int argc, char **argv)
{
    (void)setlocale(LC_CTYPE, "");
    g_set_prgname("./dev test");
    g_autoptr(GError) error = nullptr;
    g_auto(Options) options = {};
    g_autoptr(Run) run = nullptr;
    if (options_parse(&options, argv, &error))
        run = options.merge ? merge_reports(options.merge, &error) : run_tests(&options, &error);
    if (!run) {
        g_printerr("test: %s\n", error->message);
        return STATUS_CANNOT_RUN;
    }
    options.write_report(run);
    if (!run->total) {
        g_printerr("test: no case of profile %s matches: see the names with --dry-run\n",
                   run->profile);
        return STATUS_CANNOT_RUN;
    }
    return run_succeeded(run, options.strict) ? STATUS_PASSED : STATUS_FAILED;
}
