/* The benchmark: measures the chosen rows one at a time, each once its builds are made. */
#include "common/each.h"
#include "common/error.h"
#include "common/flag_option.h"
#include "test/bench/results.h"
#include "test/runner/annotations.h"
#include "test/runner/environment.h"
#include "test/runner/filter.h"

typedef struct {
    GStrv filters;
    int runs; /* 0 leaves each row its own */
    int jobs;
    gboolean json;
    gboolean list;
} Settings;

static bool parse_settings(Settings *settings, char **argv, GError **error)
{
    const GOptionEntry entries[] = {
        {"filter", 'f', 0, G_OPTION_ARG_FILENAME_ARRAY, &settings->filters,
         "Only where ROW/PROGRAM contains PATTERN, with * and ? as wildcards; repeatable",
         "PATTERN"},
        FX_FLAG_OPTION("list", 0, &settings->list, "List each ROW/PROGRAM, and stop"),
        {"runs", 0, 0, G_OPTION_ARG_INT, &settings->runs, "Measure N rounds (default: by row)",
         "N"},
        {"jobs", 'j', 0, G_OPTION_ARG_INT, &settings->jobs,
         "Cached builds at a time (default: one per processor)", "N"},
        FX_FLAG_OPTION("json", 0, &settings->json, "Print JSON in place of tables"),
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(nullptr);
    g_option_context_set_summary(context, "Measures fxcc's costs beside those of its peers.");
    g_option_context_add_main_entries(context, entries, nullptr);
    g_auto(GStrv) rest = g_strdupv(argv);
    if (!g_option_context_parse_strv(context, &rest, error))
        return false;
    if (rest[1])
        return fx_fail(error, "unexpected argument '%s': choose rows with --filter", rest[1]);
    return (settings->runs >= 0 && settings->jobs > 0) ||
           fx_fail(error, "--runs and --jobs must be 1 or more");
}

static void prepare_environment()
{
    environment_prepare();
    g_autofree char *sources = g_build_filename(g_getenv("TEST_CACHE"), "src", nullptr);
    g_autofree char *text = g_build_filename(sources, "amalgamation", "sqlite3.c", nullptr);
    g_setenv("SRC", sources, true);
    g_setenv("TEXT", text, true);
    g_setenv("DATA", SOURCE_ROOT "/test/data", true);
    /* So that llvm-cov's runs add up, as those of gcov and fxcc do. */
    g_setenv("LLVM_PROFILE_FILE", "%m.profraw", true);
}

static const Program *find_program(const char *name)
{
    const Program *program = bench_programs;
    while (program->name && !g_str_equal(program->name, name))
        program++;
    g_assert(program->name);
    return program;
}

/* Returns an array of Trials for each row that has a chosen program. */
static GPtrArray *plan_rows(const Settings *settings, GHashTable *builds)
{
    GPtrArray *rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (const Row *row = bench_rows; row->name; row++) {
        g_autoptr(GArray) trials = g_array_new(false, false, sizeof(Trial));
        g_auto(GStrv) programs = split_words(row->programs);
        for (char **program = programs; *program; program++) {
            g_autofree char *name = g_strjoin("/", row->name, *program, nullptr);
            if (!passes_filters(settings->filters, name))
                continue;
            if (settings->list)
                puts(name);
            Trial trial = trial_plan(row, find_program(*program), builds);
            g_array_append_val(trials, trial);
        }
        if (trials->len)
            g_ptr_array_add(rows, g_steal_pointer(&trials));
    }
    return rows;
}

static void make_cached_builds(const GArray *trials, int jobs)
{
    g_autoptr(GPtrArray) wanted = g_ptr_array_new();
    FX_ARRAY_FOREACH (const Trial, trial, trials)
        for (Role role = row_first_role(trial->row); role < ROLE_COUNT; role++)
            if (trial->row->quantity == RUN_TIME &&
                !g_ptr_array_find(wanted, trial->builds[role], nullptr))
                g_ptr_array_add(wanted, trial->builds[role]);
    builds_make(wanted, jobs);
}

static bool measure_row(GArray *trials, const Settings *settings)
{
    make_cached_builds(trials, settings->jobs);
    FX_ARRAY_FOREACH (Trial, trial, trials) {
        g_autoptr(GError) error = nullptr;
        guint rounds = settings->runs ? (guint)settings->runs : trial->row->rounds;
        if (!trial_measure(trial, rounds, &error)) {
            g_printerr("bench: %s/%s: %s\n", trial->row->name, trial->program->name,
                       error->message);
            return false;
        }
    }
    return true;
}

/* Returns whether every row could be measured. */
static bool measure_rows(const GPtrArray *rows, const Settings *settings)
{
    bool complete = true;
    json_t *report = json_array();
    for (guint i = 0; i < rows->len; i++) {
        if (!measure_row(rows->pdata[i], settings))
            complete = false;
        else if (settings->json)
            json_array_append_new(report, results_to_json(rows->pdata[i]));
        else
            results_print(rows->pdata[i]);
    }
    if (settings->json) {
        json_dumpf(report, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(5));
        putchar('\n');
    }
    json_decref(report);
    return complete;
}

static int run_benchmark(const Settings *settings)
{
    prepare_environment();
    g_autoptr(GHashTable) builds = builds_new();
    g_autoptr(GPtrArray) rows = plan_rows(settings, builds);
    if (!rows->len) {
        g_printerr("bench: no row matches: see the names with --list\n");
        return 2;
    }
    if (settings->list)
        return 0;
    return measure_rows(rows, settings) ? 0 : 1;
}

int main([[maybe_unused]] int argc, char **argv)
{
    g_set_prgname("./dev bench");
    g_autoptr(GError) error = nullptr;
    Settings settings = {.jobs = (int)g_get_num_processors()};
    int status = 2;
    if (parse_settings(&settings, argv, &error))
        status = run_benchmark(&settings);
    else
        g_printerr("bench: %s\n", error->message);
    g_strfreev(settings.filters);
    return status;
}
