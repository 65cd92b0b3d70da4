/* Greedy reduction over the syntax tree, outermost nodes first. It edits member 1 of a family, so
 * a program of ten thousand statements takes as few steps as one of ten. */
#include "test/perfsearch/reduce.h"

#include "test/perfsearch/curve.h"
#include "test/perfsearch/tree.h"

#include <clang-c/Index.h>
#include <string.h>

static constexpr int MAX_NESTING = 64; /* beyond this count, one more copy makes no difference */

typedef struct {
    Bench *bench;
    int count;
    double increase;
    gint64 deadline;
    Family *best;
    Tree *tree;        /* of the best */
    GHashTable *tried; /* member 2 of each candidate so far */
} Reducer;

static Family *copy_best(const Reducer *reducer)
{
    return family_new(reducer->best->text, reducer->best->cuts, reducer->best->serial);
}

/* A candidate that has lost only a part of the cost gets one more copy to make up for it. That is
 * how nesting in the fixed text moves into the repeated text. */
static bool is_slow(Reducer *reducer, const Family *family)
{
    double increase = curve_probe(reducer->bench, family, reducer->count, reducer->bench->empty);
    if (increase >= reducer->increase)
        return true;
    if (reducer->count == 1 || reducer->count > MAX_NESTING || increase < reducer->increase / 32 ||
        curve_probe(reducer->bench, family, reducer->count + 1, reducer->bench->empty) <
            reducer->increase)
        return false;
    reducer->count++;
    return true;
}

/* Whether repeating keeps the program valid, for a compiler under test that would not say. */
static bool repeats_validly(const Reducer *reducer, const Family *family)
{
    if (reducer->count == 1)
        return true;
    if (family_max_count(family) == 1)
        return false;
    g_autofree char *text = family_member(family, 2);
    g_autoptr(Tree) tree = tree_parse(text, reducer->bench->compiler);
    return tree != nullptr;
}

/* Takes `proposed`, and makes it the best if it is shorter, valid and slow. */
static bool try_candidate(Reducer *reducer, Family *proposed)
{
    g_autoptr(Family) candidate = proposed;
    if (strlen(candidate->text) >= strlen(reducer->best->text) ||
        g_get_monotonic_time() > reducer->deadline || bench_interrupted() ||
        !g_hash_table_add(reducer->tried, family_member(candidate, 2)) ||
        !repeats_validly(reducer, candidate))
        return false;
    g_autoptr(Tree) tree = tree_parse(candidate->text, reducer->bench->compiler);
    if (!tree || !is_slow(reducer, candidate))
        return false;
    family_free(reducer->best);
    tree_free(reducer->tree);
    reducer->best = g_steal_pointer(&candidate);
    reducer->tree = g_steal_pointer(&tree);
    return true;
}

static bool try_replacing(Reducer *reducer, int start, int end, const char *replacement)
{
    Family *candidate = copy_best(reducer);
    family_replace(candidate, start, end, replacement);
    return try_candidate(reducer, candidate);
}

static bool is_expression(const Node *node)
{
    return clang_isExpression((enum CXCursorKind)node->kind) && node->kind != CXCursor_InitListExpr;
}

/* Deletes the node with all the siblings after it, or else alone. */
static bool try_deleting(Reducer *reducer, int index)
{
    const Node *nodes = reducer->tree->nodes;
    int last = index;
    while (nodes[last].after < nodes[nodes[index].parent].after)
        last = nodes[last].after;
    return try_replacing(reducer, nodes[index].start, nodes[last].end, "") ||
           try_replacing(reducer, nodes[index].start, nodes[index].end, "");
}

/* Whether `inner` is worth a try in the place of `outer`. An lvalue, a pointer or a constant has no
 * role, since most expressions would not compile there; but here libclang judges each one. */
static bool may_stand_for(const Node *inner, const Node *outer)
{
    if (!is_expression(outer))
        return inner->role == outer->role;
    return is_expression(inner) && inner->end - inner->start < outer->end - outer->start;
}

/* Puts one of the nearest descendants of its sort in the node's place. */
static bool try_hoisting(Reducer *reducer, int index)
{
    const Node *nodes = reducer->tree->nodes;
    for (int inner = index + 1; inner < nodes[index].after;) {
        if (!may_stand_for(&nodes[inner], &nodes[index])) {
            inner++;
            continue;
        }
        Family *candidate = copy_best(reducer);
        family_replace(candidate, nodes[inner].end, nodes[index].end, "");
        family_replace(candidate, nodes[index].start, nodes[inner].start, "");
        if (try_candidate(reducer, candidate))
            return true;
        inner = nodes[inner].after;
    }
    return false;
}

/* Moves the node into an empty function, if it holds all that is repeated. */
static bool try_isolating(Reducer *reducer, Node node)
{
    const Family *best = reducer->best;
    if (reducer->count > 1 &&
        (node.start > best->cuts[PART_HEAD] || node.end < best->cuts[PART_CLOSING]))
        return false;
    bool value = is_expression(&node);
    const char *head = value ? "int main(void)\n{\n    return " : "int main(void)\n{\n    ";
    const char *tail = value ? ";\n}\n" : "\n}\n";
    g_autofree char *code = g_strndup(best->text + node.start, (gsize)(node.end - node.start));
    g_autofree char *text = g_strconcat(head, code, tail, nullptr);
    Family *candidate = family_new(text, nullptr, best->serial);
    for (gsize i = 0; i < G_N_ELEMENTS(best->cuts) && reducer->count > 1; i++)
        candidate->cuts[i] = best->cuts[i] - node.start + (int)strlen(head);
    return try_candidate(reducer, candidate);
}

static bool try_node(Reducer *reducer, int index)
{
    Node node = reducer->tree->nodes[index];
    if (is_expression(&node))
        return try_replacing(reducer, node.start, node.end, "1") || try_hoisting(reducer, index) ||
               try_isolating(reducer, node);
    switch (node.role) {
    case ROLE_STATEMENT:
        return try_deleting(reducer, index) || try_replacing(reducer, node.start, node.end, ";") ||
               try_hoisting(reducer, index) || try_isolating(reducer, node);
    case ROLE_OTHER:
        return false;
    default:
        return try_deleting(reducer, index);
    }
}

/* Programs in which one kind of bracket nests, and nothing else: each is given as its parts. */
static const char *const bare_nests[][PART_COUNT] = {
    {"int main(void)\n", "{", "", "}", "\n"},
    {"int x = ", "(", "1", ")", ";\n"},
    {"int *a;\nint f(void) { return ", "a[", "1", "]", "; }\n"},
};

static int deepest(const char *text, char opening, char closing)
{
    int most = 0;
    for (int depth = 0; *text; text++) {
        depth += (*text == opening) - (*text == closing);
        most = MAX(most, depth);
    }
    return most;
}

/* No deletion leads from `(int){(int){1}}` to `{{}}`, although the depth alone may be the cause. */
static bool try_bare_nest(Reducer *reducer, const char *const parts[PART_COUNT])
{
    g_autofree char *slow = family_member(reducer->best, reducer->count);
    const char *opening = parts[PART_OPENING];
    int depth = deepest(slow, opening[strlen(opening) - 1], *parts[PART_CLOSING]);
    int count = reducer->count;
    if (count == 1 || depth < count)
        return false;
    g_autoptr(GString) text = g_string_new(nullptr);
    int ends[PART_COUNT];
    for (int part = 0; part < PART_COUNT; part++)
        ends[part] = (int)g_string_append(text, parts[part])->len;
    reducer->count = depth;
    if (try_candidate(reducer, family_new(text->str, ends, 0)))
        return true;
    reducer->count = count;
    return false;
}

/* Deletes what `pattern` matches: everywhere at once, or else match by match. */
static void try_pattern(Reducer *reducer, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, nullptr);
    g_autoptr(GArray) bounds = g_array_new(false, false, sizeof(int));
    g_autoptr(GMatchInfo) match = nullptr;
    for (g_regex_match(regex, reducer->best->text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, nullptr)) {
        int range[2];
        g_match_info_fetch_pos(match, 0, &range[0], &range[1]);
        g_array_prepend_vals(bounds, range, 2);
    }
    const int *ranges = (const int *)bounds->data;
    Family *candidate = copy_best(reducer);
    for (guint i = 0; i < bounds->len; i += 2)
        family_replace(candidate, ranges[i], ranges[i + 1], "");
    if (try_candidate(reducer, candidate))
        return;
    for (guint i = 0; i < bounds->len; i += 2)
        try_replacing(reducer, ranges[i], ranges[i + 1], "");
}

/* What the tree does not show. */
static const char *const patterns[] = {
    "(?s)/\\*.*?\\*/|//[^\\n]*",          /* comments */
    "^[ \\t]*#(?:.*\\\\\\r?\\n)*.*\\n",   /* directives */
    "^\\s*\\n|(?<=\\S )[ \\t]+|[ \\t]+$", /* the space that deletions leave */
};

Family *reduce(Bench *bench, const Family *family, int count, double increase, gint64 deadline)
{
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    Reducer reducer = {bench,
                       count,
                       increase,
                       deadline,
                       family_new(family->text, family->cuts, family->serial),
                       tree_parse(family->text, bench->compiler),
                       tried};
    if (!reducer.tree)
        return reducer.best;
    for (gsize before = G_MAXSIZE; strlen(reducer.best->text) < before;) {
        before = strlen(reducer.best->text);
        for (gsize i = 0; i < G_N_ELEMENTS(bare_nests); i++)
            try_bare_nest(&reducer, bare_nests[i]);
        for (int index = 1; index < reducer.tree->count;)
            if (!try_node(&reducer, index))
                index++;
        for (gsize i = 0; i < G_N_ELEMENTS(patterns); i++)
            try_pattern(&reducer, patterns[i]);
    }
    tree_free(reducer.tree);
    return reducer.best;
}
