/* The genetic operators. Two of them repeat a piece many times in one step, because a cost that
 * explodes at depth 20 is lost in the noise at depth 5 and gives selection nothing to climb. */
#include "test/perfsearch/breed.h"

#include "test/perfsearch/grammar.h"

#include <math.h>

static constexpr int CROSSOVER_ATTEMPTS = 30;

typedef struct {
    const Tree *parent;
    const Tree *donor;
    int site;
    GRand *random;
} Mating;

/* A declaration in `scope` with the type of `use`, or null. */
static const Node *choose_declaration(GPtrArray *scope, const Node *use, GRand *random)
{
    const Node *chosen = nullptr;
    int seen = 0;
    for (guint i = 0; i < scope->len; i++) {
        const Node *declaration = scope->pdata[i];
        if (declaration->type == use->type && g_rand_int_range(random, 0, ++seen) == 0)
            chosen = declaration;
    }
    return chosen;
}

char *breed_transplant(const Tree *parent, int site, const Tree *donor, int subtree, GRand *random)
{
    g_autoptr(GPtrArray) scope = tree_scope(parent, site);
    g_autoptr(GHashTable) renames = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GString) text = g_string_new(nullptr);
    int copied = donor->nodes[subtree].start;
    for (int i = subtree; i < donor->nodes[subtree].after; i++) {
        const Node *node = &donor->nodes[i];
        if (node->anchor == ANCHOR_NONE || tree_contains(donor, subtree, node->anchor))
            continue;
        if (node->name_length == 0 || node->declares || node->name_start < copied)
            return nullptr;
        g_autofree char *name = tree_name(donor, node);
        if (!g_hash_table_contains(renames, name)) {
            const Node *declaration = choose_declaration(scope, node, random);
            if (!declaration)
                return nullptr;
            g_hash_table_insert(renames, g_strdup(name), tree_name(parent, declaration));
        }
        g_string_append_len(text, donor->text + copied, node->name_start - copied);
        g_string_append(text, g_hash_table_lookup(renames, name));
        copied = node->name_start + node->name_length;
    }
    g_string_append_len(text, donor->text + copied, donor->nodes[subtree].end - copied);
    return g_strdup(text->str);
}

Family *breed_recursion(const Tree *tree, int outer, int inner)
{
    const Node *around = &tree->nodes[outer];
    const Node *within = &tree->nodes[inner];
    if (outer == inner)
        return family_new(tree->text, (int[]){around->start, around->end, around->end, around->end},
                          0);
    return family_new(tree->text, (int[]){around->start, within->start, within->end, around->end},
                      0);
}

/* The parent with `code` in place of the site, or for half of the statements, before it. */
static Family *graft(const Mating *mating, const char *code)
{
    const Node *site = &mating->parent->nodes[mating->site];
    g_autofree char *old = tree_text(mating->parent, mating->site);
    g_autofree char *replacement = nullptr;
    if (site->role == ROLE_VALUE)
        replacement = g_strdup_printf("(%s)", code);
    else if (site->role == ROLE_DEFINITION)
        replacement = g_strconcat(code, old, nullptr);
    else if (g_rand_boolean(mating->random))
        replacement = g_strdup_printf("{ %s %s }", code, old);
    else
        replacement = g_strdup(code);
    Family *child = family_new(mating->parent->text, nullptr, 0);
    family_replace(child, site->start, site->end, replacement);
    return child;
}

static Family *cross_over(const Mating *mating)
{
    Role role = mating->parent->nodes[mating->site].role;
    for (int attempt = 0; attempt < CROSSOVER_ATTEMPTS && role != ROLE_DEFINITION; attempt++) {
        int subtree = tree_pick(mating->donor, 0, role, mating->random);
        if (subtree < 0)
            break;
        g_autofree char *code =
            breed_transplant(mating->parent, mating->site, mating->donor, subtree, mating->random);
        if (code)
            return graft(mating, code);
    }
    return nullptr;
}

static Family *generate(const Mating *mating)
{
    g_autofree char *code = grammar_generate(mating->parent, mating->site, mating->random);
    return *code ? graft(mating, code) : nullptr;
}

static Family *extend(const Mating *mating)
{
    return grammar_extend(mating->parent, mating->site, mating->random);
}

static Family *recurse(const Mating *mating)
{
    Role role = mating->parent->nodes[mating->site].role;
    int inner = tree_pick(mating->parent, mating->site, role, mating->random);
    if (inner < 0 && role != ROLE_STATEMENT)
        return nullptr;
    return breed_recursion(mating->parent, mating->site, inner < 0 ? mating->site : inner);
}

/* Drawn evenly, so an operator's weight is its number of rows. */
static const struct {
    Family *(*apply)(const Mating *mating);
    bool repeats;
} operators[] = {
    {cross_over, false}, {cross_over, false}, {generate, false}, {extend, false}, {extend, true},
    {extend, true},      {extend, true},      {extend, true},    {recurse, true}, {recurse, true},
};

static const Role site_roles[] = {ROLE_VALUE,     ROLE_VALUE,     ROLE_VALUE,     ROLE_STATEMENT,
                                  ROLE_STATEMENT, ROLE_STATEMENT, ROLE_DEFINITION};

/* Mostly tens, where exponential costs show; sometimes thousands, where quadratic ones do. */
static int draw_count(GRand *random)
{
    bool large = g_rand_int_range(random, 0, 4) == 0;
    return (int)exp2(large ? g_rand_double_range(random, 7, 12.5)
                           : g_rand_double_range(random, 3, 5.5));
}

Offspring breed(const Tree *parent, const Tree *donor, GRand *random)
{
    int chosen = g_rand_int_range(random, 0, G_N_ELEMENTS(operators));
    Role role = site_roles[g_rand_int_range(random, 0, G_N_ELEMENTS(site_roles))];
    Mating mating = {parent, donor, tree_pick(parent, 0, role, random), random};
    Offspring child = {mating.site < 0 ? nullptr : operators[chosen].apply(&mating), 1};
    if (child.family && operators[chosen].repeats) {
        int count = draw_count(random);
        child.count = MIN(count, family_max_count(child.family));
    }
    return child;
}
