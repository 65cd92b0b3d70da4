/* Questions about a parsed tree. parse.c makes one. */
#include "test/perfsearch/tree.h"

#include <clang-c/Index.h>
#include <stdlib.h>

void tree_free(Tree *tree)
{
    g_free(tree->text);
    g_free(tree->nodes);
    g_free(tree);
}

double tree_distance(const Tree *a, const Tree *b)
{
    int different = 0;
    for (int i = 0; i < TREE_SHAPE_BUCKETS; i++)
        different += abs(a->shape[i] - b->shape[i]);
    return (double)different / (a->count + b->count);
}

bool tree_contains(const Tree *tree, int outer, int inner)
{
    return inner >= outer && inner < tree->nodes[outer].after;
}

int tree_pick(const Tree *tree, int root, Role role, GRand *random)
{
    int picked = -1;
    int seen = 0;
    for (int i = root + 1; i < tree->nodes[root].after; i++)
        if (tree->nodes[i].role == role && g_rand_int_range(random, 0, ++seen) == 0)
            picked = i;
    return picked;
}

/* The block, loop, function or file to which a declaration belongs. */
static int scope_of(const Tree *tree, const Node *declaration)
{
    const Node *parent = &tree->nodes[declaration->parent];
    return parent->kind == CXCursor_DeclStmt ? parent->parent : declaration->parent;
}

GPtrArray *tree_scope(const Tree *tree, int site)
{
    GPtrArray *visible = g_ptr_array_new();
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    /* Backwards, so that an inner declaration hides an outer one. */
    for (int i = site - 1; i > 0; i--) {
        Node *node = &tree->nodes[i];
        if (node->declares && tree_contains(tree, scope_of(tree, node), site) &&
            g_hash_table_add(names, tree_name(tree, node)))
            g_ptr_array_add(visible, node);
    }
    return visible;
}

char *tree_text(const Tree *tree, int node)
{
    const Node *range = &tree->nodes[node];
    return g_strndup(tree->text + range->start, (gsize)(range->end - range->start));
}

char *tree_name(const Tree *tree, const Node *node)
{
    return g_strndup(tree->text + node->name_start, (gsize)node->name_length);
}
