/* A check is left out on the word of an interval, so no value may ever lie outside its own. */
#include "sanitize/integers.h"

static constexpr int ROUNDS = 20000;

static FxNumber random_number(GRand *random)
{
    FxNumber bits = (FxNumber)g_rand_int(random) << 32 | g_rand_int(random);
    FxNumber number = bits >> g_rand_int_range(random, 1, 65);
    return g_rand_boolean(random) ? number : -number;
}

static FxInterval interval_around(GRand *random, FxNumber value)
{
    FxInterval interval = fx_interval_exactly(value);
    for (int ends = g_rand_int_range(random, 0, 3); ends > 0; ends--)
        interval = fx_interval_union(interval, fx_interval_exactly(random_number(random)));
    return interval;
}

static FxNumber apply(FxOperator op, FxNumber a, FxNumber b)
{
    switch (op) {
    case FX_OPERATOR_ADD:
        return a + b;
    case FX_OPERATOR_SUBTRACT:
        return a - b;
    case FX_OPERATOR_MULTIPLY:
        return a * b;
    case FX_OPERATOR_DIVIDE:
        return b ? a / b : 0;
    case FX_OPERATOR_REMAINDER:
        return b ? a % b : 0;
    case FX_OPERATOR_SHIFT_LEFT:
        return a * ((FxNumber)1 << b);
    case FX_OPERATOR_SHIFT_RIGHT:
        return a >> b;
    case FX_OPERATOR_AND:
        return a & b;
    case FX_OPERATOR_OR:
        return a | b;
    default:
        return a ^ b;
    }
}

static void test_results_lie_within()
{
    static const FxInteger signed_64 = {.bits = 64, .is_signed = true};
    static const FxInteger unsigned_8 = {.bits = 8};
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (FxOperator op = FX_OPERATOR_ADD; op <= FX_OPERATOR_XOR; op++) {
        for (int round = 0; round < ROUNDS; round++) {
            bool is_shift = op == FX_OPERATOR_SHIFT_LEFT || op == FX_OPERATOR_SHIFT_RIGHT;
            FxNumber a = random_number(random);
            FxNumber b = is_shift ? g_rand_int_range(random, 0, 64) : random_number(random);
            FxInterval right = is_shift ? (FxInterval){b / 2, b} : interval_around(random, b);
            FxInterval results = fx_interval_apply(op, interval_around(random, a), right);
            FxNumber result = apply(op, a, b);
            g_assert_true(fx_interval_has(fx_interval_convert(results, signed_64), (gint64)result));
            g_assert_true(
                fx_interval_has(fx_interval_convert(results, unsigned_8), (guint8)result));
            g_assert_true(!fx_interval_fits(results, signed_64) || result == (gint64)result);
        }
    }
}

static void test_wide_types_have_no_known_limits()
{
    static const FxInteger wide = {.bits = 128, .is_signed = true};
    FxInterval any = fx_interval_of_type(wide);
    FxInterval shifted = fx_interval_apply(FX_OPERATOR_SHIFT_RIGHT, any, fx_interval_exactly(90));
    g_assert_true(fx_interval_has(shifted, (FxNumber)1 << 36));
    g_assert_false(fx_interval_fits(any, wide));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/intervals/results-lie-within", test_results_lie_within);
    g_test_add_func("/intervals/wide-types", test_wide_types_have_no_known_limits);
    return g_test_run();
}
