/* Telling linear from polynomial from exponential, on made-up costs with noise. */
#include "test/perfsearch/curve.h"

#include <math.h>

static constexpr int SIGNAL = 15;
static constexpr int START_COST = 30;

typedef double Cost(double n);

static double nothing(double n [[maybe_unused]])
{
    return 0;
}

static double linear(double n)
{
    return n / 10;
}

static double sorting(double n)
{
    return n * log2(n) / 100;
}

static double threshold(double n)
{
    return n > 100 ? 200 : 0;
}

static double quadratic(double n)
{
    return n * n / 1e4;
}

static double cubic(double n)
{
    return n * n * n / 1e4;
}

static double slow_exponential(double n)
{
    return pow(1.3, n) / 100;
}

static double doubling(double n)
{
    return exp2(n) / 100;
}

/* Samples `cost` at each count at which it has doubled, with 10% of noise. */
static Curve sample(Cost *cost, Cost *baseline, GRand *random)
{
    Curve curve = {};
    double latest = 0;
    for (int n = 1; n <= FAMILY_MAX_COUNT && latest < 32 * SIGNAL; n++) {
        if ((n & (n - 1)) != 0 && cost(n) < fmax(2 * latest, 1))
            continue;
        latest = cost(n);
        double noise = g_rand_double_range(random, 1, 1.1);
        Measurement measured = {OUTCOME_COMPILED, (START_COST + latest) * noise, baseline(n)};
        curve.points[curve.length++] = (Point){n, measured};
    }
    curve_classify(&curve, SIGNAL);
    return curve;
}

static void test_growth()
{
    static const struct {
        Cost *cost;
        Cost *baseline;
        Growth expected;
    } cases[] = {
        {nothing, nothing, GROWTH_LINEAR},       {linear, nothing, GROWTH_LINEAR},
        {sorting, nothing, GROWTH_LINEAR},       {threshold, nothing, GROWTH_LINEAR},
        {quadratic, nothing, GROWTH_POLYNOMIAL}, {cubic, nothing, GROWTH_POLYNOMIAL},
        {doubling, nothing, GROWTH_EXPONENTIAL}, {slow_exponential, nothing, GROWTH_EXPONENTIAL},
        {quadratic, linear, GROWTH_POLYNOMIAL},  {quadratic, quadratic, GROWTH_BASELINE},
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 20; round++) {
        for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
            Curve curve = sample(cases[i].cost, cases[i].baseline, random);
            if (curve.growth != cases[i].expected)
                g_test_fail_printf("case %zu has growth %d", i, curve.growth);
        }
    }
}

static void test_rates()
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_assert_cmpfloat_with_epsilon(sample(cubic, nothing, random).degree, 3, 0.3);
    g_assert_cmpfloat_with_epsilon(sample(doubling, nothing, random).factor, 2, 0.1);
}

static void test_leap_to_the_cap()
{
    Curve curve = {.points = {{1, {OUTCOME_COMPILED, START_COST, 0}},
                              {5, {OUTCOME_COMPILED, START_COST + 20, 0}},
                              {6, {OUTCOME_CAPPED, 2000, 0}}},
                   .length = 3};
    curve_classify(&curve, SIGNAL);
    g_assert_cmpint(curve.growth, ==, GROWTH_EXPONENTIAL);

    curve.points[2].measured.outcome = OUTCOME_REJECTED;
    curve_classify(&curve, SIGNAL);
    g_assert_cmpint(curve.growth, ==, GROWTH_LINEAR);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/curve/growth", test_growth);
    g_test_add_func("/curve/rates", test_rates);
    g_test_add_func("/curve/leap-to-the-cap", test_leap_to_the_cap);
    return g_test_run();
}
