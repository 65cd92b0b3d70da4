/* Most suspects are merely large, so the cheap tests come first. */
#include "test/perfsearch/investigate.h"

#include "test/perfsearch/reduce.h"

#include <math.h>

static constexpr int MAX_RECURSIONS = 24;
/* Doubling a linear cost gives 2, and a quadratic one 4. */
#define SUSPICIOUS_DOUBLING 2.6

/* Whether the suspect costs much more than twice its half, on two measurements. */
static bool outgrows_its_half(Bench *bench, Offspring suspect, Measurement measured,
                              Measurement parent)
{
    if (measured.outcome == OUTCOME_CAPPED)
        return true;
    double half = curve_probe(bench, suspect.family, suspect.count / 2, parent);
    double needed = fmax(SUSPICIOUS_DOUBLING * half, bench->signal);
    return measurement_increase(parent, measured) > needed &&
           curve_probe(bench, suspect.family, suspect.count, parent) > needed;
}

/* The descendant of `outer` with the same role that holds the most nodes; for a statement that
 * has none, itself; otherwise -1. */
static int largest_inner(const Tree *tree, int outer)
{
    const Node *nodes = tree->nodes;
    int largest = nodes[outer].role == ROLE_STATEMENT ? outer : -1;
    int most = 0;
    for (int i = outer + 1; i < nodes[outer].after; i++) {
        if (nodes[i].role == nodes[outer].role && nodes[i].after - i > most &&
            nodes[i].end - nodes[i].start < nodes[outer].end - nodes[outer].start) {
            largest = i;
            most = nodes[i].after - i;
        }
    }
    return largest;
}

/* Of the ways to repeat a piece of `text`, the one that adds the most cost, or null. */
static Family *find_recursion(Bench *bench, const char *text, gint64 deadline)
{
    g_autoptr(Tree) tree = tree_parse(text, bench->compiler);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    Measurement once = bench_measure(bench, text);
    g_autoptr(Family) best = nullptr;
    double most = bench->signal;
    for (int outer = 1; tree && outer < tree->count; outer++) {
        Role role = tree->nodes[outer].role;
        int inner = role == ROLE_VALUE || role == ROLE_STATEMENT ? largest_inner(tree, outer) : -1;
        g_autoptr(Family) family = inner < 0 ? nullptr : breed_recursion(tree, outer, inner);
        if (!family || g_hash_table_size(seen) == MAX_RECURSIONS ||
            g_get_monotonic_time() > deadline || !g_hash_table_add(seen, family_signature(family)))
            continue;
        double increase = curve_probe(bench, family, 4, once);
        if (increase > most) {
            most = increase;
            g_clear_pointer(&best, family_free);
            best = g_steal_pointer(&family);
        }
    }
    return g_steal_pointer(&best);
}

/* The family along which to grow a suspect, or null if it turns out to be harmless. */
static Family *find_family(Bench *bench, Offspring suspect, Measurement measured,
                           Measurement parent, gint64 deadline)
{
    const Family *family = suspect.family;
    if (suspect.count > 1)
        return outgrows_its_half(bench, suspect, measured, parent)
                   ? family_new(family->text, family->cuts, family->serial)
                   : nullptr;
    double plain = 2 * bench->signal;
    if (measured.outcome != OUTCOME_CAPPED && curve_probe(bench, family, 1, parent) < plain)
        return nullptr;
    g_autoptr(Family) reduced = reduce(bench, family, 1, plain, deadline);
    return find_recursion(bench, reduced->text, deadline);
}

Verdict investigate(Bench *bench, Offspring suspect, Measurement measured, Measurement parent,
                    gint64 deadline)
{
    g_autoptr(Family) family = find_family(bench, suspect, measured, parent, deadline);
    if (!family)
        return (Verdict){};
    Curve curve = curve_measure(bench, family);
    if (!curve_is_superlinear(&curve))
        return (Verdict){g_steal_pointer(&family), curve};

    /* Taking one level from around an exponential takes a good part of its cost too. */
    int example = curve_example(&curve, bench->signal);
    double kept = curve_increase(&curve, example) / (curve.growth == GROWTH_EXPONENTIAL ? 5 : 2);
    g_autoptr(Family) reduced =
        reduce(bench, family, MAX(curve.points[example].count, 2), kept, deadline);
    Curve reduced_curve = curve_measure(bench, reduced);
    if (curve_is_superlinear(&reduced_curve))
        return (Verdict){g_steal_pointer(&reduced), reduced_curve};
    /* Either reduction lost the cause or the first curve was chance: a second one decides. */
    curve = curve_measure(bench, family);
    return (Verdict){g_steal_pointer(&family), curve};
}
