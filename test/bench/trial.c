/* Measures one program of one row. */
#include "test/bench/trial.h"

#include "common/error.h"
#include "test/bench/rounds.h"

Trial trial_plan(const Row *row, const Program *program, GHashTable *builds)
{
    Trial trial = {.row = row, .program = program};
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (row->contenders[role].label)
            trial.builds[role] =
                builds_get(builds, program, row->contenders[role].compiler, row->flags);
    return trial;
}

/* Runs the workload once from no coverage data, which also warms the caches, and holds its output
 * against `*expected`, which the first contender sets. */
static bool rehearse(const Trial *trial, Role role, char **expected, GError **error)
{
    const Site *site = &trial->builds[role]->site;
    g_autofree char *output = g_build_filename(site->folder, "stdout", nullptr);
    if (!shell_run(site, "rm -f *.fxcov *.gcda *.profraw", nullptr, error) ||
        !shell_run(site, trial->program->run, nullptr, error))
        return false;
    g_autofree char *actual = digest_file(output, error);
    if (!actual)
        return false;
    if (!*expected)
        *expected = g_strdup(actual);
    if (!g_str_equal(*expected, actual))
        return fx_fail(error, "%s differs from the other builds' output", output);
    return shell_run(site, trial->row->contenders[role].prepare, nullptr, error);
}

static bool measure_once(const Trial *trial, Role role, Cost *cost, GError **error)
{
    const Build *build = trial->builds[role];
    const char *run = trial->row->contenders[role].run;
    return trial->row->quantity == BUILD_TIME
               ? build_afresh(build, cost, error)
               : shell_run(&build->site, run ? run : trial->program->run, cost, error);
}

/* `costs` has a row for each round, with a cost for each role from `first` on. */
static void set_scores(Trial *trial, Role first, const Cost *costs, guint rounds)
{
    static const glong fields[] = {offsetof(Cost, seconds), offsetof(Cost, cpu_seconds),
                                   offsetof(Cost, megabytes)};
    guint count = ROLE_COUNT - first;
    g_autofree double *values = g_new(double, (gsize)rounds *count);
    for (gsize field = 0; field < G_N_ELEMENTS(fields); field++) {
        double typical[ROLE_COUNT];
        for (guint i = 0; i < rounds * count; i++)
            values[i] = G_STRUCT_MEMBER(double, &costs[i], fields[field]);
        rounds_summarise(values, rounds, count, typical);
        for (guint i = 0; i < count; i++)
            G_STRUCT_MEMBER(double, &trial->scores[first + i], fields[field]) = typical[i];
    }
}

bool trial_measure(Trial *trial, guint rounds, GError **error)
{
    Role first = row_first_role(trial->row);
    g_autofree char *expected = nullptr;
    for (Role role = first; role < ROLE_COUNT && trial->row->quantity == RUN_TIME; role++) {
        if (trial->builds[role]->error)
            return fx_fail(error, "%s", trial->builds[role]->error->message);
        if (!rehearse(trial, role, &expected, error))
            return false;
    }
    guint count = ROLE_COUNT - first;
    g_autofree Cost *costs = g_new(Cost, (gsize)rounds * count);
    for (guint round = 0; round < rounds; round++) {
        for (guint turn = 0; turn < count; turn++) {
            guint place = (round + turn) % count; /* each begins a round as often as another */
            if (!measure_once(trial, first + place, &costs[round * count + place], error))
                return false;
        }
    }
    set_scores(trial, first, costs, rounds);
    return true;
}
