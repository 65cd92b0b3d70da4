/* The inputs that reports propose for MC/DC, checked by running the decision on every input. */
#include "covreport/decision.h"
#include "test/support/random_map.h"

#include <string.h>

static constexpr int MOST_CONDITIONS = 6;

/* The result of an operand, with a bit for each condition. */
typedef struct {
    bool value;
    guint evaluated;
    guint unmasked;
} Outcome;

/* The right operand masks the left one when it alone settles the result. */
static Outcome combine(Outcome left, Outcome right, bool settling_value)
{
    if (left.value == settling_value)
        return left;
    right.evaluated |= left.evaluated;
    right.unmasked |= right.value == settling_value ? 0 : left.unmasked;
    return right;
}

static Outcome run(const char *shape, guint inputs)
{
    g_autofree Outcome *stack = g_new0(Outcome, strlen(shape));
    guint depth = 0;
    for (guint bit = 1; *shape; shape++) {
        if (*shape == 'c') {
            stack[depth++] = (Outcome){(inputs & bit) != 0, bit, bit};
            bit <<= 1;
        } else if (g_ascii_isdigit(*shape)) {
            stack[depth++] = (Outcome){*shape == '1', 0, 0};
        } else if (*shape == '!') {
            stack[depth - 1].value = !stack[depth - 1].value;
        } else {
            depth--;
            stack[depth - 1] = combine(stack[depth - 1], stack[depth], *shape == '|');
        }
    }
    return stack[0];
}

static bool covers(const char *shape, guint inputs, guint index, bool truth)
{
    return (run(shape, inputs).unmasked >> index & 1) && (bool)(inputs >> index & 1) == truth;
}

static void check_inputs(const FxConditionRow *first, guint index, bool truth)
{
    g_autofree char *proposal = fx_decision_inputs(first, index, truth);
    if (!proposal) {
        for (guint inputs = 0; inputs < 1U << first->decision_size; inputs++)
            g_assert_false(covers(first->shape, inputs, index, truth));
        return;
    }
    guint inputs = 0;
    guint evaluated = 0;
    for (guint i = 0; proposal[i]; i++) {
        inputs |= (guint)(proposal[i] == 'T') << i;
        evaluated |= (guint)(proposal[i] != '-') << i;
    }
    g_assert_true(covers(first->shape, inputs, index, truth));
    g_assert_cmpuint(run(first->shape, inputs).evaluated, ==, evaluated);
}

static void test_inputs_cover_their_condition()
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 2000; round++) {
        guint size = 1 + random_below(random, MOST_CONDITIONS);
        g_autoptr(GString) shape = g_string_new(nullptr);
        random_shape(random, size, shape);
        FxConditionRow rows[MOST_CONDITIONS] = {{.shape = shape->str, .decision_size = size}};
        for (guint index = 0; index < size; index++) {
            check_inputs(rows, index, true);
            check_inputs(rows, index, false);
        }
    }
}

static void test_equal_conditions_get_equal_values()
{
    char a[] = "a", b[] = "b", c[] = "c";
    /* (a && b) || (a && c) */
    FxConditionRow rows[] = {
        {.shape = "cc&cc&|", .decision_size = 4, .text = a}, {.text = b}, {.text = a}, {.text = c}};
    g_autofree char *inputs = fx_decision_inputs(rows, 3, true);
    g_assert_cmpstr(inputs, ==, "TFTT");
}

static void test_formulas()
{
    static const char *const cases[][2] = {{"c", "C1"},
                                           {"c!!", "!!C1"},
                                           {"cc&c&", "C1 && C2 && C3"},
                                           {"ccc|!&", "C1 && !(C2 || C3)"},
                                           {"c!c&!1c&|", "!(!C1 && C2) || (1 && C3)"},
                                           {"cc|c&c|", "((C1 || C2) && C3) || C4"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *formula = fx_decision_formula(&(FxConditionRow){.shape = cases[i][0]});
        g_assert_cmpstr(formula, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/decision/inputs", test_inputs_cover_their_condition);
    g_test_add_func("/decision/equal-conditions", test_equal_conditions_get_equal_values);
    g_test_add_func("/decision/formulas", test_formulas);
    return g_test_run();
}
