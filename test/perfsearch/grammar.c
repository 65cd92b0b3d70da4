/* C's productions, each written as the five parts of a family so that it can be repeated.
 *
 *     $e  an integer expression     $v  an integer variable     $@  the serial
 *     $s  a statement               $n  a small number          $<  the serial before it
 *     $o  a binary operator         $a  an assignment operator  $*  the code being extended
 */
#include "test/perfsearch/grammar.h"

#include <string.h>

typedef const char *Production[PART_COUNT];

static const Production values[] = {
    {"", "(", "$*", ")", ""},
    {"", "-(", "$*", ")", ""},
    {"", "!(", "$*", ")", ""},
    {"(", "(long)~", "($*)", "", ")"},
    {"", "($e $o ", "($*)", ")", ""},
    {"", "(", "($*)", " $o $e)", ""},
    {"(", "", "($*)", " $o $e", ")"},
    {"(", "", "($*)", " + $v", ")"},
    {"(", "", "($*)", " && $v > $@", ")"},
    {"(", "", "($*)", " || ($v && $e)", ")"},
    {"", "($v && ($v || ", "($*)", "))", ""},
    {"", "($v / ", "($*)", ")", ""},
    {"", "($v << ", "($*)", ")", ""},
    {"", "($e ? ", "$*", " : $e)", ""},
    {"(", "$v == $@ ? $e : ", "($*)", "", ")"},
    {"", "(", "($*)", " ? $e : $e)", ""},
    {"(", "$v $a ", "$*", "", ")"},
    {"(", "$e, ", "$*", "", ")"},
    {"", "\"text\"[", "$*", "]", ""},
    {"", "((int[4]){0}[", "$*", "] $a $e)", ""},
    {"", "(int){", "$*", "}", ""},
    {"(int[]){", "$e, ", "$*", "", "}[0]"},
    {"", "(*&(long){", "$*", "})", ""},
    {"", "sizeof(char[1 + !(", "$*", ")])", ""},
    {"", "_Generic($v, default: ", "$*", ")", ""},
    {"", "__builtin_abs(", "$*", ")", ""},
    {"", "__builtin_expect(", "$*", ", 1)", ""},
    {"", "({ $s ", "$*", "; })", ""},
};

static const Production statements[] = {
    {"", "{ ", "$*", " }", ""},
    {"", "{ $s ", "$*", " $s }", ""},
    {"", "{ int v$@ = $e; ", "$*", " }", ""},
    {"", "{ char a$@[$v + 1]; a$@[$v] = 0; ", "$*", " }", ""},
    {"", "if ($e) { ", "$*", " }", ""},
    {"", "if ($e) ", "$*", "", ""},
    {"", "if ($e) { ", "$*", " } else { $s }", ""},
    {"", "if ($v == $@) { $s }\nelse ", "$*", "", ""},
    {"", "while ($e) { ", "$*", " }", ""},
    {"", "while ($v) { if ($e) break; ", "$*", " if ($e) continue; }", ""},
    {"", "do { ", "$*", " } while ($e);", ""},
    {"", "for (int i$@ = 0; i$@ < $e; i$@++) { ", "$*", " }", ""},
    {"", "switch ($e) { case 0: $s break; default: ", "$*", " }", ""},
    {"switch ($v) {\n", "case $@: $s break;\n", "default: $*", "", " }"},
    {"switch ($v) {\n", "case $@: $s\n", "default: $*", "", " }"},
    {"switch ($v) {\n", "case $@:\n", "$*", "", " }"},
    {"{\n", "$s\n", "$*", "", " }"},
    {"{ ", "$v $a $e; ", "$*", "", " }"},
    {"{\n", "if ($e) { $s }\n", "$*", "", " }"},
    {"{\n", "while ($v) { $s }\n", "$*", "", " }"},
    {"{ int v$< = $e;\n", "int v$@ = v$< $o $e;\n", "$*", "", " }"},
    {"{ l$<:;\n", "l$@: if ($e) goto l$<;\n", "$*", "", " }"},
    {"{\n", "if ($e) goto l$@;\n", "$*", "\nl$@: $s", " }"},
    {"{\n", "if ($e) goto l$<;\n", "$*", "", " l$<:; }"},
    {"{\n", "l$@: if ($v == $@) goto *($v ? &&l$@ : &&l$<);\n", "$*", "", " l$<:; }"},
    {"{\n#define M$<(s) do { s; } while (0)\n", "M$<($v++);\n", "$*", "", " }"},
    {"{\n#define M$<(e) ((e) + 1)\n$v = ", "M$<(", "$v", ")", "; $* }"},
};

static const Production definitions[] = {
    {"", "int g$@ = $n;\n", "", "", "$*"},
    {"", "int f$@(int x) { $s return x; }\n", "", "", "$*"},
    {"int f$<(int);\n", "static int f$@(int x) { return x ? f$<(x) + 1 : 0; }\n",
     "int g$@(void) { return f$@(1); }\n", "", "$*"},
    {"static int f$<(int x) { return x; }\nint g$<(int x) {\n", "x += f$<(x);\n", "", "",
     "return x; }\n$*"},
    {"typedef int t$<;\n", "typedef t$< t$@;\n", "t$@ f$@(t$@ x) { return x + x; }\n", "", "$*"},
    {"struct s$< { int m; };\n", "struct s$@ { struct s$< m; };\n", "struct s$@ g$@;\n", "", "$*"},
    {"struct s$< { int m;\n", "int m$@;\n", "", "", "};\n$*"},
    {"enum { e$<,\n", "e$@ = e$< + 1,\n", "", "", "};\n$*"},
    {"int g$<[] = {", "$n + $n, ", "0", "", "};\n$*"},
    {"int f$<(int x", ", int p$@", "", "", ") { return x; }\n$*"},
    {"int f$<(int i) { static int a", "[1]", "; return a", "[i]", "; }\n$*"},
    {"struct s$< { struct s$< *p[1]; };\nvoid *f$<(struct s$< *s, int i) { return s", "->p[i]", "",
     "", "; }\n$*"},
    {"#define M$< x++\n", "#define M$@ M$<\n", "int f$@(int x) { return M$@; }\n", "", "$*"},
};

static const struct {
    const Production *productions;
    int count;
} grammar[] = {
    [ROLE_VALUE] = {values, G_N_ELEMENTS(values)},
    [ROLE_STATEMENT] = {statements, G_N_ELEMENTS(statements)},
    [ROLE_DEFINITION] = {definitions, G_N_ELEMENTS(definitions)},
};

static const char *const value_leaves[] = {"$v", "$v", "$v", "$n", "$v++", "($v $o $v)"};
static const char *const statement_leaves[] = {"$v $a $e;", "$v = $e;", "$v++;"};
static const char *const operators[] = {"+", "-", "*",  "/", "%",  "<<", ">>",
                                        "&", "|", "==", "<", "&&", "||", "^"};
static const char *const assignments[] = {"=", "+=", "-=", "*=", "/=", "<<=", "^="};

typedef struct {
    GString *output;
    GRand *random;
    GPtrArray *variables; /* their names */
    const char *extended; /* or null to generate that too */
    Role role;
    int serial;
    int depth;
} Generator;

#define CHOOSE(generator, table)                                                                   \
    ((table)[g_rand_int_range((generator)->random, 0, G_N_ELEMENTS(table))])

static const Production *choose_production(Role role, GRand *random)
{
    return &grammar[role].productions[g_rand_int_range(random, 0, grammar[role].count)];
}

static void expand(Generator *generator, const char *pattern);

/* Inner code is copied when the outer production repeats, so it may not hold labels or macros. */
static bool can_be_copied(const Production *production)
{
    for (int part = 0; part < PART_COUNT; part++)
        if (strstr((*production)[part], "$<") || strstr((*production)[part], "goto"))
            return false;
    return true;
}

static void generate(const Generator *outer, Role role)
{
    Generator inner = *outer;
    inner.extended = nullptr;
    inner.role = role;
    inner.depth++;
    const Production *production = choose_production(role, inner.random);
    if (g_rand_int_range(inner.random, 0, 1 + 2 * outer->depth) == 0 && can_be_copied(production)) {
        for (int part = 0; part < PART_COUNT; part++)
            expand(&inner, (*production)[part]);
    } else if (role != ROLE_DEFINITION) {
        expand(&inner, role == ROLE_VALUE ? CHOOSE(&inner, value_leaves)
                                          : CHOOSE(&inner, statement_leaves));
    }
}

static const char *choose_variable(const Generator *generator)
{
    int count = (int)generator->variables->len;
    return count ? generator->variables->pdata[g_rand_int_range(generator->random, 0, count)]
                 : "(int){1}";
}

static void expand_symbol(Generator *generator, char symbol)
{
    GString *output = generator->output;
    switch (symbol) {
    case 'e':
    case 's':
        generate(generator, symbol == 'e' ? ROLE_VALUE : ROLE_STATEMENT);
        break;
    case 'v':
        g_string_append(output, choose_variable(generator));
        break;
    case 'n':
        g_string_append_printf(output, "%d", g_rand_int_range(generator->random, 1, 10));
        break;
    case 'o':
        g_string_append(output, CHOOSE(generator, operators));
        break;
    case 'a':
        g_string_append(output, CHOOSE(generator, assignments));
        break;
    case '@':
    case '<':
        g_string_append_printf(output, "%d", generator->serial - (symbol == '<'));
        break;
    default:
        if (generator->extended)
            g_string_append(output, generator->extended);
        else
            generate(generator, generator->role);
    }
}

static void expand(Generator *generator, const char *pattern)
{
    for (const char *next = pattern; *next; next++) {
        if (*next == '$')
            expand_symbol(generator, *++next);
        else
            g_string_append_c(generator->output, *next);
    }
}

static Generator generator_at(const Tree *tree, int site, GRand *random)
{
    Generator generator = {.output = g_string_new(nullptr),
                           .random = random,
                           .variables = g_ptr_array_new_with_free_func(g_free),
                           .role = tree->nodes[site].role,
                           .serial = family_draw_serial(random)};
    g_autoptr(GPtrArray) scope = tree_scope(tree, site);
    for (guint i = 0; i < scope->len; i++)
        if (((const Node *)scope->pdata[i])->assignable_integer)
            g_ptr_array_add(generator.variables, tree_name(tree, scope->pdata[i]));
    if (generator.role == ROLE_DEFINITION)
        g_ptr_array_add(generator.variables, g_strdup("x"));
    return generator;
}

static char *generator_finish(Generator *generator)
{
    g_ptr_array_unref(generator->variables);
    return g_string_free(generator->output, false);
}

char *grammar_generate(const Tree *tree, int site, GRand *random)
{
    Generator generator = generator_at(tree, site, random);
    generate(&generator, generator.role);
    return generator_finish(&generator);
}

Family *grammar_extend(const Tree *tree, int site, GRand *random)
{
    g_autofree char *extended = tree_text(tree, site);
    Generator generator = generator_at(tree, site, random);
    generator.extended = extended;
    generator.depth = 1;
    const Production *production = choose_production(generator.role, random);
    int ends[PART_COUNT];
    g_string_append_len(generator.output, tree->text, tree->nodes[site].start);
    for (int part = 0; part < PART_COUNT; part++) {
        expand(&generator, (*production)[part]);
        ends[part] = (int)generator.output->len;
    }
    g_string_append(generator.output, tree->text + tree->nodes[site].end);
    g_autofree char *text = generator_finish(&generator);
    return family_new(text, ends, generator.serial);
}
