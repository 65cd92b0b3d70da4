/* random-decisions SEED COUNT FILE: writes a program with COUNT random decisions, one to a line,
 * each of which it tries on random inputs. Prints `LINE INDEX true false COVERED` for each
 * condition.
 *
 * The answers are found by brute force, from the definition of masking MC/DC. An input shows the
 * effect of a condition if it evaluates it, and if the conditions that it does not evaluate can be
 * so chosen that changing this one alone changes the outcome. A condition is covered if its effect
 * is shown with both its values. */
#include <glib.h>
#include <stdio.h>

static constexpr int MAX_CONDITIONS = 9;
static constexpr int MAX_INPUTS = 12;
static constexpr int FIRST_LINE = 3;

typedef struct Formula Formula;
struct Formula {
    char kind; /* 'c' for a condition, '&', '|' or '!' */
    guint index;
    Formula *left;
    Formula *right;
};

typedef struct {
    guint count[2];
    bool shown[2];
} Tally;

static void free_formula(Formula *formula)
{
    if (!formula)
        return;
    free_formula(formula->left);
    free_formula(formula->right);
    g_free(formula);
}

static Formula *make_formula(GRand *random, guint first, guint count)
{
    Formula *formula = g_new0(Formula, 1);
    if (count == 1) {
        *formula = (Formula){.kind = 'c', .index = first};
    } else if (!g_rand_int_range(random, 0, 6)) {
        *formula = (Formula){.kind = '!', .left = make_formula(random, first, count)};
    } else {
        guint split = (guint)g_rand_int_range(random, 1, (gint32)count);
        formula->kind = g_rand_boolean(random) ? '&' : '|';
        formula->left = make_formula(random, first, split);
        formula->right = make_formula(random, first + split, count - split);
    }
    return formula;
}

/* Bit i of `input` is condition i. Sets the bits of `evaluated` for those that C looks at. */
static bool evaluate(const Formula *formula, guint input, guint *evaluated)
{
    switch (formula->kind) {
    case '!':
        return !evaluate(formula->left, input, evaluated);
    case '&':
        return evaluate(formula->left, input, evaluated) &&
               evaluate(formula->right, input, evaluated);
    case '|':
        return evaluate(formula->left, input, evaluated) ||
               evaluate(formula->right, input, evaluated);
    default:
        *evaluated |= 1U << formula->index;
        return (input & (1U << formula->index)) != 0;
    }
}

static bool shows_effect(const Formula *formula, guint size, guint input, guint evaluated,
                         guint index)
{
    guint ignored = 0;
    for (guint other = 0; other < 1U << size; other++)
        if ((other & evaluated) == (input & evaluated) &&
            evaluate(formula, other, &ignored) !=
                evaluate(formula, other ^ (1U << index), &ignored))
            return true;
    return false;
}

static void try_input(const Formula *formula, guint size, guint input, Tally *tallies)
{
    guint evaluated = 0;
    evaluate(formula, input, &evaluated);
    for (guint index = 0; index < size; index++) {
        guint value = (input >> index) & 1;
        if ((evaluated >> index) & 1) {
            tallies[index].count[value]++;
            tallies[index].shown[value] |= shows_effect(formula, size, input, evaluated, index);
        }
    }
}

/* Some conditions are calls, after which counts cannot be taken from later probes. */
static void write_formula(GRand *random, const Formula *formula, GString *text)
{
    if (formula->kind == 'c') {
        g_string_append_printf(text, g_rand_int_range(random, 0, 4) ? "v & %u" : "same(v & %u)",
                               1U << formula->index);
        return;
    }
    g_string_append(text, formula->right ? "(" : "!(");
    write_formula(random, formula->left, text);
    if (formula->right) {
        g_string_append(text, formula->kind == '&' ? " && " : " || ");
        write_formula(random, formula->right, text);
    }
    g_string_append_c(text, ')');
}

static void add_decision(GRand *random, guint number, GString *functions, GString *calls)
{
    static const char *const places[][2] = {
        {"return ", ";"},
        {"if (", ") return 1; return 0;"},
        {"while (", ") return 1; return 0;"},
        {"int r = 0; if (", ") r++; return r;"},
        {"int r = 1; if (!", ") r--; else v++; return r;"},
        {"int r = 0; for (; ", ";) { r++; break; } return r;"},
        {"int r = 0; do if (r++) return 1; while (", "); return 0;"},
        {"int r = same(", "); return r;"},
        {"return ", " ? 1 : 0;"}};
    guint size = (guint)g_rand_int_range(random, 2, MAX_CONDITIONS + 1);
    Formula *formula = make_formula(random, 0, size);
    const char *const *place = places[g_rand_int_range(random, 0, G_N_ELEMENTS(places))];
    g_string_append_printf(functions, "int d%u(int v) { %s", number, place[0]);
    write_formula(random, formula, functions);
    g_string_append_printf(functions, "%s }\n", place[1]);

    Tally tallies[MAX_CONDITIONS] = {};
    for (int inputs = g_rand_int_range(random, 1, MAX_INPUTS + 1); inputs; inputs--) {
        guint input = (guint)g_rand_int_range(random, 0, 1 << size);
        guint ignored = 0;
        try_input(formula, size, input, tallies);
        g_string_append_printf(calls, "wrong += d%u(%u) != %d;\n", number, input,
                               evaluate(formula, input, &ignored));
    }
    for (guint index = 0; index < size; index++) {
        const Tally *tally = &tallies[index];
        printf("%u %u %u %u %s\n", FIRST_LINE + number, index, tally->count[true],
               tally->count[false], tally->shown[false] && tally->shown[true] ? "true" : "false");
    }
    free_formula(formula);
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return 2;
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)g_ascii_strtoull(argv[1], nullptr, 10));
    g_autoptr(GString) text = g_string_new("int same(int v);\nint same(int v) { return v; }\n");
    g_autoptr(GString) calls = g_string_new(nullptr);
    for (guint number = 0; number < g_ascii_strtoull(argv[2], nullptr, 10); number++)
        add_decision(random, number, text, calls);
    g_string_append_printf(text, "int main(void)\n{\nint wrong = 0;\n%sreturn wrong != 0;\n}\n",
                           calls->str);
    return g_file_set_contents(argv[3], text->str, -1, nullptr) ? 0 : 1;
}
