/* Ratios, means and verdicts, as text and as JSON. */
#include "test/bench/results.h"

#include "common/each.h"

#include <math.h>

static constexpr int NAME_WIDTH = 17;
static constexpr int SCORE_WIDTH = 29;

static const char *const role_names[ROLE_COUNT] = {"plain", "peer", "ours"};
static const char *const quantity_names[] = {[RUN_TIME] = "run time", [BUILD_TIME] = "build time"};
static const char *const basis_names[] = {[TIMES_PLAIN] = "the plain time",
                                          [TIMES_PEER] = "the peer's time",
                                          [TIMES_PEER_OVERHEAD] = "the peer's overhead",
                                          [TIMES_PEER_CPU] = "the peer's processor time",
                                          [TIMES_PEER_MEMORY] = "the peer's memory"};

typedef struct {
    const char *kind;
    Limit limit;
    double value; /* NAN where the peer's overhead was too small to measure */
    bool met;
} Verdict;

static const Row *row_of(const GArray *trials)
{
    return g_array_index(trials, Trial, 0).row;
}

static void geometric_mean(const GArray *trials, Cost mean[ROLE_COUNT])
{
    for (Role role = 0; role < ROLE_COUNT; role++) {
        mean[role] = (Cost){1, 1, 1};
        FX_ARRAY_FOREACH (const Trial, trial, trials) {
            mean[role].seconds *= pow(trial->scores[role].seconds, 1.0 / trials->len);
            mean[role].cpu_seconds *= pow(trial->scores[role].cpu_seconds, 1.0 / trials->len);
            mean[role].megabytes *= pow(trial->scores[role].megabytes, 1.0 / trials->len);
        }
    }
}

static Verdict judge(const char *kind, Limit limit, const Cost scores[ROLE_COUNT])
{
    double plain = scores[PLAIN].seconds, peer = scores[PEER].seconds, ours = scores[OURS].seconds;
    const struct {
        double part, whole;
    } ratios[] = {[TIMES_PLAIN] = {ours, plain},
                  [TIMES_PEER] = {ours, peer},
                  [TIMES_PEER_OVERHEAD] = {ours - plain, peer - plain},
                  [TIMES_PEER_CPU] = {scores[OURS].cpu_seconds, scores[PEER].cpu_seconds},
                  [TIMES_PEER_MEMORY] = {scores[OURS].megabytes, scores[PEER].megabytes}};
    double part = ratios[limit.basis].part, whole = ratios[limit.basis].whole;
    return (Verdict){kind, limit, whole > 0 ? part / whole : NAN, part <= limit.at_most * whole};
}

static GArray *judge_row(const Row *row, const Cost mean[ROLE_COUNT])
{
    GArray *verdicts = g_array_new(false, false, sizeof(Verdict));
    for (gsize i = 0; i <= G_N_ELEMENTS(row->must); i++) {
        bool must = i < G_N_ELEMENTS(row->must);
        Limit limit = must ? row->must[i] : row->aim;
        if (limit.basis == NO_LIMIT)
            continue;
        Verdict verdict = judge(must ? "must" : "aim", limit, mean);
        g_array_append_val(verdicts, verdict);
    }
    return verdicts;
}

/* Ratios are to the row's first contender. */
static void print_scores(const Row *row, const char *name, const Cost scores[ROLE_COUNT])
{
    double base = scores[row_first_role(row)].seconds;
    printf("  %-*s", NAME_WIDTH, name);
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (row->contenders[role].label)
            printf("%10.3f s %4.0f MB %7.3fx", scores[role].seconds, scores[role].megabytes,
                   scores[role].seconds / base);
    putchar('\n');
}

void results_print(const GArray *trials)
{
    const Row *row = row_of(trials);
    printf("%s: %s\n  %*s", row->name, quantity_names[row->quantity], NAME_WIDTH, "");
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (row->contenders[role].label)
            printf("%*s", SCORE_WIDTH, row->contenders[role].label);
    putchar('\n');
    FX_ARRAY_FOREACH (const Trial, trial, trials)
        print_scores(row, trial->program->name, trial->scores);

    Cost mean[ROLE_COUNT];
    geometric_mean(trials, mean);
    if (trials->len > 1)
        print_scores(row, "geometric mean", mean);
    g_autoptr(GArray) verdicts = judge_row(row, mean);
    FX_ARRAY_FOREACH (const Verdict, verdict, verdicts)
        printf("  %-4s at most %.2fx %s: %.3fx, %s\n", verdict->kind, verdict->limit.at_most,
               basis_names[verdict->limit.basis], verdict->value, verdict->met ? "met" : "MISSED");
    putchar('\n');
    (void)fflush(stdout);
}

static json_t *pack_scores(const Row *row, const Cost scores[ROLE_COUNT])
{
    json_t *packed = json_object();
    for (Role role = 0; role < ROLE_COUNT; role++)
        if (row->contenders[role].label)
            json_object_set_new(packed, role_names[role],
                                json_pack("{ss sf sf sf}", "tool", row->contenders[role].label,
                                          "seconds", scores[role].seconds, "cpu_seconds",
                                          scores[role].cpu_seconds, "megabytes",
                                          scores[role].megabytes));
    return packed;
}

json_t *results_to_json(const GArray *trials)
{
    const Row *row = row_of(trials);
    json_t *programs = json_object();
    FX_ARRAY_FOREACH (const Trial, trial, trials)
        json_object_set_new(programs, trial->program->name, pack_scores(row, trial->scores));

    Cost mean[ROLE_COUNT];
    geometric_mean(trials, mean);
    json_t *limits = json_array();
    g_autoptr(GArray) verdicts = judge_row(row, mean);
    FX_ARRAY_FOREACH (const Verdict, verdict, verdicts)
        json_array_append_new(limits, json_pack("{ss ss sf so? sb}", "kind", verdict->kind, "of",
                                                basis_names[verdict->limit.basis], "at_most",
                                                verdict->limit.at_most, "value",
                                                json_real(verdict->value), "met", verdict->met));
    return json_pack("{ss ss so so so}", "name", row->name, "quantity",
                     quantity_names[row->quantity], "programs", programs, "mean",
                     pack_scores(row, mean), "limits", limits);
}
