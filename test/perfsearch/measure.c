/* Runs the compilers through perf-meter, and under callgrind to count instructions. */
#include "test/perfsearch/measure.h"

#include "common/error.h"
#include "common/folders.h"

#include <glib/gstdio.h>
#include <math.h>
#include <signal.h>
#include <string.h>

#define MEGABYTE (1024.0 * 1024.0)

const MetricInfo metrics[METRIC_COUNT] = {
    [METRIC_TIME] = {"time", "ms", 15, 2},
    [METRIC_MEMORY] = {"memory", "MB", 4, 2},
    [METRIC_INSTRUCTIONS] = {"instructions", "M instructions", 1, 60},
};

static volatile sig_atomic_t interrupted;

static void interrupt(int number [[maybe_unused]])
{
    interrupted = true;
}

bool bench_interrupted()
{
    return interrupted;
}

/* Adds up the "summary: N" lines of the profiles in `folder`, one for each process. */
static double count_instructions(const char *folder)
{
    static const char label[] = "\nsummary: ";
    double total = 0;
    g_autoptr(GDir) entries = g_dir_open(folder, 0, nullptr);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, nullptr);
        g_autofree char *profile = nullptr;
        if (!g_str_has_prefix(name, "callgrind.") ||
            !g_file_get_contents(path, &profile, nullptr, nullptr))
            continue;
        const char *summary = strstr(profile, label);
        total += summary ? g_ascii_strtod(summary + strlen(label), nullptr) : 0;
    }
    return total;
}

static GStrv build_command(const Bench *bench, GStrv compiler, const char *source,
                           const char *folder)
{
    g_autofree char *seconds = g_strdup_printf("%f", bench->run_seconds);
    g_autofree char *bytes = g_strdup_printf("%f", bench->run_megabytes * MEGABYTE);
    g_autofree char *profile =
        g_strconcat("--callgrind-out-file=", folder, "/callgrind.%p", nullptr);
    g_autofree char *object = g_build_filename(folder, "program.o", nullptr);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, bench->meter, seconds, bytes, nullptr);
    if (bench->metric == METRIC_INSTRUCTIONS)
        g_strv_builder_add_many(words, "valgrind", "--quiet", "--tool=callgrind", "--vgdb=no",
                                "--trace-children=yes", profile, nullptr);
    g_strv_builder_addv(words, (const char **)compiler);
    g_strv_builder_add_many(words, "-c", source, "-o", object, nullptr);
    return g_strv_builder_end(words);
}

/* Returns perf-meter's line, or null after setting `bench->failure`. */
static char *run_meter(Bench *bench, GStrv compiler, const char *text, const char *folder)
{
    g_autofree char *source = g_build_filename(folder, "program.c", nullptr);
    g_auto(GStrv) command = build_command(bench, compiler, source, folder);
    /* A compiler that is stopped at a cap leaves its temporary files behind. */
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "TMPDIR", folder, true);
    g_autofree char *line = nullptr;
    int status;
    g_clear_pointer(&bench->diagnostics, g_free);
    if (!g_file_set_contents_full(source, text, -1, G_FILE_SET_CONTENTS_NONE, 0600,
                                  &bench->failure) ||
        !g_spawn_sync(nullptr, command, environment, G_SPAWN_DEFAULT, nullptr, nullptr, &line,
                      &bench->diagnostics, &status, &bench->failure))
        return nullptr;
    if (status != 0) {
        fx_fail(&bench->failure, "%s failed: %s", bench->meter, bench->diagnostics);
        return nullptr;
    }
    return g_steal_pointer(&line);
}

static Measurement run_once(Bench *bench, GStrv compiler, const char *text)
{
    Measurement result = {.outcome = OUTCOME_REJECTED};
    g_autofree char *folder = g_build_filename(bench->scratch, "run", nullptr);
    g_mkdir(folder, 0700);
    g_autofree char *line =
        bench->failure || interrupted ? nullptr : run_meter(bench, compiler, text, folder);
    if (line) {
        char *rest;
        double costs[METRIC_COUNT];
        result.outcome = (Outcome)g_ascii_strtoll(line, &rest, 10);
        costs[METRIC_TIME] = g_ascii_strtod(rest, &rest) * 1e3;
        costs[METRIC_MEMORY] = g_ascii_strtod(rest, &rest) / MEGABYTE;
        costs[METRIC_INSTRUCTIONS] = count_instructions(folder) / 1e6;
        result.cost = costs[bench->metric];
    }
    fx_folder_remove(folder);
    return result;
}

static Measurement run_best(Bench *bench, GStrv compiler, const char *text, int runs)
{
    Measurement best = run_once(bench, compiler, text);
    for (int i = 1; i < runs && bench->metric == METRIC_TIME; i++) {
        if (best.outcome != OUTCOME_COMPILED)
            break;
        Measurement next = run_once(bench, compiler, text);
        if (next.outcome == OUTCOME_COMPILED && next.cost < best.cost)
            best = next;
    }
    return best;
}

Measurement bench_measure_best(Bench *bench, const char *text, int runs)
{
    Measurement baseline = {.outcome = OUTCOME_COMPILED};
    if (bench->baseline)
        baseline = run_best(bench, bench->baseline, text, runs);
    if (baseline.outcome != OUTCOME_COMPILED)
        return (Measurement){.outcome = OUTCOME_REJECTED};
    Measurement result = run_best(bench, bench->compiler, text, runs);
    result.baseline = baseline.cost;
    result.cost -= baseline.cost;
    return result;
}

Measurement bench_measure(Bench *bench, const char *text)
{
    return bench_measure_best(bench, text, 1);
}

double measurement_increase(Measurement before, Measurement after)
{
    if (after.outcome == OUTCOME_REJECTED)
        return 0;
    double increase = after.cost - before.cost;
    return increase > fmax(after.baseline - before.baseline, 0) / 2 ? increase : 0;
}

bool bench_open(Bench *bench, GError **error)
{
    struct sigaction action = {.sa_handler = interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    g_autofree char *self = g_file_read_link("/proc/self/exe", error);
    bench->scratch = self ? g_dir_make_tmp("perf-search-XXXXXX", error) : nullptr;
    if (!bench->scratch)
        return false;
    g_autofree char *folder = g_path_get_dirname(self);
    bench->meter = g_build_filename(folder, "perf-meter", nullptr);

    bench->empty = bench_measure_best(bench, "int main(void) { return 0; }\n", 5);
    if (bench->failure)
        return fx_fail(error, "%s", bench->failure->message);
    if (interrupted)
        return fx_fail(error, "interrupted");
    if (bench->empty.outcome != OUTCOME_COMPILED)
        return fx_fail(error, "%s cannot compile an empty program within %g s and %d MB\n%s",
                       bench->baseline ? "the compiler or the baseline" : "the compiler",
                       bench->run_seconds, bench->run_megabytes, g_strchomp(bench->diagnostics));
    /* A power of two, so that a slightly different start gives the same search. */
    double share = (bench->empty.cost + bench->empty.baseline) / 3;
    bench->signal = fmax(metrics[bench->metric].least_signal, exp2(round(log2(share))));
    return true;
}

void bench_close(Bench *bench)
{
    if (bench->scratch)
        fx_folder_remove(bench->scratch);
    g_strfreev(bench->compiler);
    g_strfreev(bench->baseline);
    g_free(bench->meter);
    g_free(bench->scratch);
    g_free(bench->diagnostics);
    g_clear_error(&bench->failure);
}
