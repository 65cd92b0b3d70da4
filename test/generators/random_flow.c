/* random-flow SEED: prints a program with random control flow, a statement to a line.
 *
 * The program takes two arguments: how many steps it may make, and how it then ends, which is by
 * `exit` in a callee (0) or by a bad store (1). Its behaviour depends on nothing else. */
#include <glib.h>
#include <stdio.h>

static constexpr int FUNCTION_COUNT = 24;
static constexpr int LABEL_COUNT = 3;
static constexpr int MAX_DEPTH = 4;

typedef struct {
    GRand *random;
    int function;
    bool is_leaf; /* no loops and no calls that may stop: its callers can give its count */
    int labels;   /* how many have been placed */
    int next_case;
} Generator;

typedef struct {
    int depth;
    bool in_loop;
    bool in_switch;
} Scope;

static const char prelude[] =
    "#include <stdlib.h>\n"
    "#define RETURN_IF(c) do { if (c) return 2; } while (0)\n"
    "#define MAYBE(s) do { if (flip(2)) s; } while (0)\n"
    "#define REPEAT while (flip(2))\n"
    "static unsigned state = 1, sum;\n"
    "static int fuel, faults;\n"
    "static volatile int cell, *volatile targets[2] = { &cell, 0 };\n"
    "static int flip(unsigned n) { state = state * 1103515245 + 12345; return !((state >> 16) % "
    "n); }\n"
    "static int step(void) { if (!faults && --fuel <= 0) exit(0); return flip(2); }\n"
    "void release(int *unused) { (void)unused; step(); }\n";

static int pick(const Generator *generator, int count)
{
    return g_rand_int_range(generator->random, 0, count);
}

/* The first functions are leaves, and each calls only earlier ones. */
static void print_call(const Generator *generator)
{
    if (generator->function)
        printf("f%d()", pick(generator, MIN(generator->function, FUNCTION_COUNT / 2 + 2)));
    else
        printf("flip(2)");
}

static void print_condition(const Generator *generator)
{
    int choice = pick(generator, 8);
    if (choice == 0 && !generator->is_leaf) {
        printf("step()");
    } else if (choice == 1) {
        printf("flip(2) && ");
        print_call(generator);
    } else if (choice == 2) {
        printf("flip(3) & 1 ? ");
        print_call(generator);
        printf(" : 0");
    } else {
        printf("flip(%d)", 2 + pick(generator, 2));
    }
}

static void print_statement(Generator *generator, Scope scope);

static void print_body(Generator *generator, Scope scope)
{
    scope.depth++;
    bool braced = pick(generator, 3) != 0;
    puts(braced ? "{" : "");
    for (int count = braced ? pick(generator, 4) : 1; count; count--)
        print_statement(generator, scope);
    puts(braced ? "}" : "");
}

static void print_headed(Generator *generator, const char *before, const char *after, Scope scope)
{
    printf("%s", before);
    print_condition(generator);
    printf("%s", after);
    print_body(generator, scope);
}

/* A jump may pass over the declaration in a head, so nothing reads it. */
static void print_loop(Generator *generator, Scope scope)
{
    static const char *const heads[][2] = {
        {"while (", ")"},
        {"for (sum++;\n", "; sum += flip(2))"},
        {"for (int i = cell + flip(2);\nflip(2) && (", "); i = 0)"},
        {"for (int i = 0;\n", "; i = step())"},
        {"for (;;) if (!(", ")) break; else"}};
    int choice = pick(generator, G_N_ELEMENTS(heads) + 2);
    scope.in_loop = true;
    if (choice < (int)G_N_ELEMENTS(heads)) {
        print_headed(generator, heads[choice][0], heads[choice][1], scope);
        return;
    }
    bool is_do = choice == G_N_ELEMENTS(heads);
    printf(is_do ? "do" : "REPEAT");
    print_body(generator, scope);
    if (is_do)
        printf("while (%s);\n", pick(generator, 3) ? "flip(2)" : "0");
}

static void print_switch(Generator *generator, Scope scope)
{
    int outer_case = generator->next_case;
    generator->next_case = 0;
    scope.in_switch = true;
    scope.depth++;
    puts("switch (flip(2), (state >> 20) % 5) {");
    for (int count = 1 + pick(generator, 3); count; count--) {
        printf("case %d:\n", generator->next_case++);
        print_statement(generator, scope);
    }
    puts(pick(generator, 2) ? "default: sum++; }" : "}");
    generator->next_case = outer_case;
}

static void print_jump(Generator *generator, Scope scope)
{
    int choice = pick(generator, 5);
    if (choice == 0 && (scope.in_loop || scope.in_switch)) {
        puts("break;");
    } else if (choice == 1 && scope.in_loop) {
        puts("continue;");
    } else if (choice == 2 && !generator->is_leaf) {
        printf("if (flip(3))\ngoto label%d;\n", pick(generator, LABEL_COUNT));
    } else if (choice == 3) {
        puts("RETURN_IF(flip(4));");
    } else {
        printf("if (flip(3))\nreturn ");
        print_call(generator);
        puts(";");
    }
}

static void print_simple(const Generator *generator)
{
    static const char *const anywhere[] = {"sum++;", ";", "MAYBE(sum++);",
                                           "*targets[faults && --fuel <= 0] = 1;",
                                           "sum += ({\nint t = flip(2);\nif (t)\nt++;\nt;\n});"};
    static const char *const stopping[] = {"step();", "MAYBE(step());"};
    int choice = pick(generator, 8);
    if (choice < (int)G_N_ELEMENTS(anywhere)) {
        puts(anywhere[choice]);
    } else if (choice == 5 && !generator->is_leaf) {
        puts(stopping[pick(generator, G_N_ELEMENTS(stopping))]);
    } else {
        print_call(generator);
        puts(";");
    }
}

/* An `if` that needs no jump. The braces keep it from an `else` that follows. */
static void print_select(const Generator *generator)
{
    static const char *const arms[] = {"local++;", "local ^= sum;\nelse\nlocal = 3;",
                                       "{\nlocal += 2;\nlocal *= 3;\n}"};
    printf("{\nif (");
    print_condition(generator);
    printf(")\n%s\n}\n", arms[pick(generator, G_N_ELEMENTS(arms))]);
}

static void print_statement(Generator *generator, Scope scope)
{
    if (!generator->is_leaf && generator->labels < LABEL_COUNT && !pick(generator, 8))
        printf("label%d:\n", generator->labels++);
    if (scope.in_switch && !pick(generator, 6))
        printf("case %d:\n", generator->next_case++);
    int choice = pick(generator, scope.depth < MAX_DEPTH ? 10 : 5);
    if (choice == 3 && pick(generator, 2)) {
        print_select(generator);
    } else if (choice == 4) {
        print_jump(generator, scope);
    } else if (choice == 5 || choice == 6) {
        print_headed(generator, "if (", ")", scope);
    } else if (choice == 7) {
        printf("if (flip(2)) {");
        print_body(generator, scope);
        printf("} else");
        print_body(generator, scope);
    } else if (choice == 8 && !generator->is_leaf) {
        print_loop(generator, scope);
    } else if (choice == 9) {
        print_switch(generator, scope);
    } else {
        print_simple(generator);
    }
}

static void print_function(Generator *generator)
{
    generator->is_leaf = generator->function < FUNCTION_COUNT / 2;
    generator->labels = generator->is_leaf ? LABEL_COUNT : 0;
    printf("%sint f%d(void)\n{\nunsigned local = 0;\n", pick(generator, 6) ? "static " : "",
           generator->function);
    if (!generator->is_leaf && !pick(generator, 5))
        puts("int guard __attribute__((cleanup(release))) = 0;");
    for (int count = 1 + pick(generator, generator->is_leaf ? 2 : 5); count; count--)
        print_statement(generator, (Scope){generator->is_leaf ? 2 : 0, false, false});
    while (generator->labels < LABEL_COUNT)
        printf("label%d:\n", generator->labels++);
    printf("sum += local;\nreturn %s;\n}\n", generator->is_leaf ? "flip(2)" : "step()");
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)g_ascii_strtoull(argv[1], nullptr, 10));
    Generator generator = {.random = random};
    puts(prelude);
    for (; generator.function < FUNCTION_COUNT; generator.function++)
        print_function(&generator);
    puts("int main(int argc, char **argv)\n{\nfuel = atoi(argv[1]);\nfaults = atoi(argv[2]);\n"
         "for (;;) {\nstep();\n*targets[faults && --fuel <= 0] = 1;");
    for (int function = 0; function < FUNCTION_COUNT; function++)
        printf("f%d();\n", function);
    puts("}\n}");
    return 0;
}
