/* Trees, families and the genetic operators. */
#include "test/perfsearch/breed.h"
#include "test/perfsearch/population.h"

static Tree *try_parse(const char *text)
{
    return tree_parse(text, (char *[]){nullptr});
}

static Tree *parse(const char *text)
{
    Tree *tree = try_parse(text);
    g_assert_nonnull(tree);
    return tree;
}

/* The outermost node with exactly this text and role, or -1. */
static int find(const Tree *tree, Role role, const char *wanted)
{
    for (int i = 1; i < tree->count; i++) {
        g_autofree char *text = tree_text(tree, i);
        if (tree->nodes[i].role == role && g_str_equal(text, wanted))
            return i;
    }
    return -1;
}

static void test_roles()
{
    g_autoptr(Tree) tree = parse("#define TWICE(e) ((e) * 2)\r\n"
                                 "int size[3]; /* caf\xe9 */\r\n"
                                 "int f(int a, int b) { int c = TWICE(a); switch (c) {\r\n"
                                 "case 4: if (c) b = 5 ; } return 6; }\r\n");
    g_assert_cmpint(find(tree, ROLE_DEFINITION, "int size[3];"), >, 0);
    g_assert_cmpint(find(tree, ROLE_DECLARATION, "int c = TWICE(a);"), >, 0);
    g_assert_cmpint(find(tree, ROLE_STATEMENT, "if (c) b = 5 ;"), >, 0);
    g_assert_cmpint(find(tree, ROLE_STATEMENT, "b = 5 ;"), >, 0);
    g_assert_cmpint(find(tree, ROLE_VALUE, "TWICE(a)"), >, 0);
    g_assert_cmpint(find(tree, ROLE_VALUE, "5"), >, 0);
    /* Constants and lvalues cannot give way to just any expression. */
    g_assert_cmpint(find(tree, ROLE_VALUE, "3"), ==, -1);
    g_assert_cmpint(find(tree, ROLE_VALUE, "4"), ==, -1);
    g_assert_cmpint(find(tree, ROLE_VALUE, "b"), ==, -1);
}

static void test_errors_and_options()
{
    const char *text = "int f(void) { return VALUE; }";
    g_assert_null(try_parse(text));
    g_auto(GStrv) compiler = g_strsplit("cc -O2 -D VALUE=1", " ", -1);
    g_autoptr(Tree) tree = tree_parse(text, compiler);
    g_assert_nonnull(tree);
}

static void test_transplant()
{
    static const struct {
        const char *subtree;
        const char *expected;
    } cases[] = {
        {"n += n * x;", "count += count * ratio;"},
        {"{ int t = n; t++; }", "{ int t = count; t++; }"},
        {"while (n) break;", "while (count) break;"},
        {"break;", nullptr},    /* its loop stays behind */
        {"*p = 1;", nullptr},   /* the only char * has gone out of scope */
        {"s++;", nullptr},      /* the only short is declared later */
        {"u++;", nullptr},      /* the only unsigned is hidden */
        {"n = ONE;", nullptr},  /* the macro stays behind */
        {"return n;", nullptr}, /* the function's type may differ */
    };
    g_autoptr(Tree) donor = parse("#define ONE 1\n"
                                  "int f(int n, double x, char *p, short s, unsigned u) {\n"
                                  "n += n * x; { int t = n; t++; } while (n) break;\n"
                                  "*p = 1; s++; u++; n = ONE; return n; }");
    g_autoptr(Tree) parent = parse("unsigned ratio;\n"
                                   "void g(int count) { double ratio; { char *gone; }\n"
                                   "count--; short later; }");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int site = find(parent, ROLE_STATEMENT, "count--;");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        int subtree = find(donor, ROLE_STATEMENT, cases[i].subtree);
        g_assert_cmpint(subtree, >, 0);
        g_autofree char *text = breed_transplant(parent, site, donor, subtree, random);
        g_assert_cmpstr(text, ==, cases[i].expected);
    }
}

static void test_recursion()
{
    g_autoptr(Tree) tree = parse("int f(int y) { return !(y); }");
    g_autoptr(Family) family =
        breed_recursion(tree, find(tree, ROLE_VALUE, "!(y)"), find(tree, ROLE_VALUE, "(y)"));
    g_autofree char *text = family_member(family, 3);
    g_assert_cmpstr(text, ==, "int f(int y) { return !!!(y); }");
}

static void test_serials()
{
    g_autoptr(Family) family =
        family_new("a500;a501=a500;[a501]b501;end", (int[]){5, 15, 21, 26}, 501);
    g_autofree char *text = family_member(family, 3);
    g_assert_cmpstr(text, ==, "a500;a501=a500;a502=a501;a503=a502;[a503]b503;b502;b501;end");

    family_replace(family, 9, 14, "");
    g_autofree char *edited = family_member(family, 2);
    g_assert_cmpstr(edited, ==, "a500;a501;a502;[a502]b502;b501;end");
}

static void test_offspring_compile()
{
    g_autoptr(Tree) tree = parse("static int total;\n"
                                 "int f(int a, long b) { for (int i = 0; i < a; i++)\n"
                                 "if (b > i) total += a * 2; else b--; return total; }\n");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int bred = 0;
    int valid = 0;
    while (bred < 150) {
        Offspring child = breed(tree, tree, random);
        g_autoptr(Family) family = child.family;
        if (!family)
            continue;
        g_autofree char *text = family_member(family, MIN(child.count, 3));
        g_autoptr(Tree) parsed = try_parse(text);
        bred++;
        valid += parsed != nullptr;
    }
    g_assert_cmpint(100 * valid / bred, >=, 90);
}

static void test_size_earns_nothing()
{
    Individual parent = {&(Tree){.count = 10}, {.cost = 10}, 0};
    Individual small = {&(Tree){.count = 12}, {.cost = 30}, 0};
    Individual large = {&(Tree){.count = 210}, {.cost = 30}, 0};
    Individual no_slower = {&(Tree){.count = 12}, {.cost = 10}, 0};
    g_assert_cmpfloat(population_fitness(&parent, &small, 1, 5), ==, 30.0 * 20 / (5 * 2));
    g_assert_cmpfloat(population_fitness(&parent, &large, 1, 5), ==, 30.0 * 20 / (5 * 200));
    g_assert_cmpfloat(population_fitness(&parent, &no_slower, 1, 5), ==, 0);
}

static void test_the_unusual_survive()
{
    Population population = {};
    const char *unusual = "struct s { int m; }; enum { e };";
    population_add(&population, (Individual){.tree = parse(unusual)});
    for (int i = 0; i < POPULATION_SIZE + 4; i++)
        population_add(&population, (Individual){.tree = parse("int a = 1;"), .fitness = 1});
    g_assert_cmpint(population.count, ==, POPULATION_SIZE);
    g_assert_cmpstr(population.members[0].tree->text, ==, unusual);
    population_clear(&population);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/tree/roles", test_roles);
    g_test_add_func("/tree/errors-and-options", test_errors_and_options);
    g_test_add_func("/breed/transplant", test_transplant);
    g_test_add_func("/breed/recursion", test_recursion);
    g_test_add_func("/breed/offspring-compile", test_offspring_compile);
    g_test_add_func("/family/serials", test_serials);
    g_test_add_func("/population/size-earns-nothing", test_size_earns_nothing);
    g_test_add_func("/population/the-unusual-survive", test_the_unusual_survive);
    return g_test_run();
}
