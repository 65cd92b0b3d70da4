/* perf-search: looks for programs that make a C compiler slow. See docs/perf-search.md. */
#include "common/error.h"
#include "test/perfsearch/search.h"

#include <stdio.h>

enum {
    STATUS_CLEAN,
    STATUS_ERROR,
    STATUS_FINDINGS
};

typedef struct {
    char *compiler, *baseline, *metric, *corpus, *out;
} Words;

static bool split_command(const char *option, const char *command, GStrv *words, GError **error)
{
    if (!command || g_shell_parse_argv(command, nullptr, words, error))
        return true;
    g_prefix_error(error, "%s: ", option);
    return false;
}

static bool set_metric(Bench *bench, const char *name, GError **error)
{
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (!name || g_str_equal(name, metrics[metric].name)) {
            bench->metric = metric;
            return true;
        }
    }
    return fx_fail(error, "unknown metric '%s': use time, memory or instructions", name);
}

static bool parse_options(char **argv, Words *words, Settings *settings, Bench *bench,
                          GError **error)
{
    const GOptionEntry entries[] = {
        {"compiler", 0, 0, G_OPTION_ARG_FILENAME, &words->compiler,
         "The compiler, run as COMMAND -c FILE -o OBJECT", "COMMAND"},
        {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &words->baseline,
         "Score only the cost beyond this compiler's", "COMMAND"},
        {"metric", 0, 0, G_OPTION_ARG_FILENAME, &words->metric,
         "time (the default), memory or instructions", "NAME"},
        {"corpus", 0, 0, G_OPTION_ARG_FILENAME, &words->corpus,
         "The programs to start from (test/cases)", "DIR"},
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &words->out,
         "Where to write findings, and to resume from (perf-search-out)", "DIR"},
        {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &settings->seconds, "How long to search (600)", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &settings->seed, "The random seed (1)", "N"},
        {"offspring", 0, 0, G_OPTION_ARG_INT, &settings->max_offspring,
         "Stop after this many offspring", "N"},
        {"findings", 0, 0, G_OPTION_ARG_INT, &settings->max_findings,
         "Stop after this many findings", "N"},
        {"run-seconds", 0, 0, G_OPTION_ARG_DOUBLE, &bench->run_seconds,
         "The cap on one compile's time (2; 60 for instructions)", "N"},
        {"run-megabytes", 0, 0, G_OPTION_ARG_INT, &bench->run_megabytes,
         "The cap on one compile's memory (2048)", "N"},
        {"size-penalty", 0, 0, G_OPTION_ARG_DOUBLE, &settings->k,
         "The weight of a tree's growth against its fitness (0.1)", "K"},
        G_OPTION_ENTRY_NULL};
    g_autoptr(GOptionContext) context = g_option_context_new("--compiler COMMAND");
    g_option_context_set_summary(context, "Search for programs that make a C compiler slow.");
    g_option_context_set_description(context, "Exit status: 0 no findings, 2 findings, 1 error.");
    g_option_context_add_main_entries(context, entries, nullptr);
    g_auto(GStrv) rest = g_strdupv(argv);
    if (!g_option_context_parse_strv(context, &rest, error) ||
        !set_metric(bench, words->metric, error))
        return false;
    if (rest[1])
        return fx_fail(error, "unexpected '%s': quote a command of several words", rest[1]);
    if (!words->compiler)
        return fx_fail(error, "name the compiler to search, as in --compiler 'gcc -O2'");
    if (bench->run_seconds == 0)
        bench->run_seconds = metrics[bench->metric].run_seconds;
    if (!(settings->seconds >= 0 && settings->seconds < G_MAXINT))
        return fx_fail(error, "--seconds must be between 0 and %d", G_MAXINT);
    if (!(settings->k > 0 && bench->run_seconds > 0 && bench->run_megabytes > 0))
        return fx_fail(error, "--size-penalty, --run-seconds and --run-megabytes must be positive");
    settings->corpus = words->corpus ? words->corpus : DEFAULT_CORPUS;
    return split_command("--compiler", words->compiler, &bench->compiler, error) &&
           split_command("--baseline", words->baseline, &bench->baseline, error);
}

int main(int argc [[maybe_unused]], char **argv)
{
    g_autoptr(GError) error = nullptr;
    Words words = {};
    Settings settings = {.seed = 1, .seconds = 600, .k = 0.1};
    Bench bench = {.run_megabytes = 2048};
    Store store = {};
    int status = STATUS_ERROR;
    if (parse_options(argv, &words, &settings, &bench, &error) && bench_open(&bench, &error) &&
        store_open(&store, words.out ? words.out : "perf-search-out", &bench, &error) &&
        search_run(&settings, &bench, &store, &error)) {
        g_autofree char *summary = store_summary(&store);
        fputs(summary, stdout);
        status = store_count_findings(&store) ? STATUS_FINDINGS : STATUS_CLEAN;
    } else {
        fprintf(stderr, "perf-search: %s\n", error->message);
    }
    store_close(&store);
    bench_close(&bench);
    g_free(words.compiler);
    g_free(words.baseline);
    g_free(words.metric);
    g_free(words.corpus);
    g_free(words.out);
    return status;
}
