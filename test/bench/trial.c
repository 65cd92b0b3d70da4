/* Measures one program of one row. */
#include "test/bench/trial.h"

#include "common/error.h"

Trial trial_plan(const Row *row, const Program *program, GHashTable *builds)
{
    Trial trial = {.row = row, .program = program};
    for (Role role = 0; role < ROLE_COUNT; role++) {
        if (!row->contenders[role].label)
            continue;
        trial.builds[role] =
            builds_get(builds, program, row->contenders[role].compiler, row->flags);
        trial.builds[role]->wanted_cached |= row->quantity != BUILD_TIME;
    }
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

static bool measure_once(const Trial *trial, Role role, Score *score, GError **error)
{
    Build *build = trial->builds[role];
    const char *run = trial->row->contenders[role].run;
    Cost cost = build->cost;
    switch (trial->row->quantity) {
    case RUN_TIME:
        if (!shell_run(&build->site, run ? run : trial->program->run, &cost, error))
            return false;
        break;
    case BUILD_TIME:
        if (!build_afresh(build, error))
            return false;
        cost = build->cost;
        break;
    case BUILD_CPU:
        cost.seconds = cost.cpu_seconds;
        break;
    }
    *score = (Score){cost.seconds, cost.megabytes};
    return true;
}

bool trial_measure(Trial *trial, guint runs, GError **error)
{
    g_autofree char *expected = nullptr;
    for (Role role = 0; role < ROLE_COUNT; role++) {
        const Build *build = trial->builds[role];
        if (build && build->error)
            return fx_fail(error, "%s", build->error->message);
        if (build && trial->row->quantity == RUN_TIME && !rehearse(trial, role, &expected, error))
            return false;
    }
    for (guint run = 0; run < runs; run++) {
        for (Role role = 0; role < ROLE_COUNT; role++) {
            Score score;
            if (!trial->builds[role])
                continue;
            if (!measure_once(trial, role, &score, error))
                return false;
            if (run == 0 || score.seconds < trial->scores[role].seconds)
                trial->scores[role] = score;
        }
    }
    return true;
}
