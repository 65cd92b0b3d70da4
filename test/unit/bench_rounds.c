/* Summing up rounds of the benchmark, on made-up times. */
#include "test/bench/rounds.h"

static constexpr double CLOSE = 1e-9;

static void one_round_stands_as_it_is()
{
    double typical[3];
    rounds_summarise((double[]){2, 3, 5}, 1, 3, typical);
    g_assert_cmpfloat_with_epsilon(typical[0], 2, CLOSE);
    g_assert_cmpfloat_with_epsilon(typical[1], 3, CLOSE);
    g_assert_cmpfloat_with_epsilon(typical[2], 5, CLOSE);
}

/* The second takes 1.5 times as long. The machine doubles its speed twice, once within a round. */
static void spells_of_speed_leave_the_ratio()
{
    double typical[2];
    rounds_summarise((double[]){4, 6, 4, 6, 4, 3, 2, 3, 4, 6, 1, 6}, 6, 2, typical);
    g_assert_cmpfloat_with_epsilon(typical[1] / typical[0], 1.5, CLOSE);
}

static void times_are_those_of_the_middle_round()
{
    double typical[2];
    rounds_summarise((double[]){40, 60, 2, 3, 4, 6}, 3, 2, typical);
    g_assert_cmpfloat_with_epsilon(typical[0], 4, CLOSE);
    g_assert_cmpfloat_with_epsilon(typical[1], 6, CLOSE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/one_round_stands_as_it_is", one_round_stands_as_it_is);
    g_test_add_func("/spells_of_speed_leave_the_ratio", spells_of_speed_leave_the_ratio);
    g_test_add_func("/times_are_those_of_the_middle_round", times_are_those_of_the_middle_round);
    return g_test_run();
}
