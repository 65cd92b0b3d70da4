/* Sums up rounds of measurements from a machine whose speed comes and goes. */
#include "test/bench/rounds.h"

#include "common/each.h"

#include <math.h>
#include <stdlib.h>

static int smaller_first(const void *left, const void *right)
{
    return FX_ORDER(*(const double *)left, *(const double *)right);
}

/* Sorts `values`. */
static double median(double *values, guint count)
{
    qsort(values, count, sizeof *values, smaller_first);
    return sqrt(values[(count - 1) / 2] * values[count / 2]);
}

static double geometric_mean(const double *values, guint count)
{
    double mean = 1;
    for (guint i = 0; i < count; i++)
        mean *= pow(values[i], 1.0 / count);
    return mean;
}

void rounds_summarise(const double *values, guint rounds, guint contenders, double *typical)
{
    g_autofree double *means = g_new(double, rounds);
    g_autofree double *shares = g_new(double, rounds);
    for (gsize round = 0; round < rounds; round++)
        means[round] = geometric_mean(values + round * contenders, contenders);
    for (guint contender = 0; contender < contenders; contender++) {
        for (gsize round = 0; round < rounds; round++)
            shares[round] = values[round * contenders + contender] / means[round];
        typical[contender] = median(shares, rounds);
    }
    double usual = median(means, rounds);
    for (guint contender = 0; contender < contenders; contender++)
        typical[contender] *= usual;
}
