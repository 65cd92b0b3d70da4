/* Lists of strings, loops over GLib's containers, and orders for their keys. */
#pragma once

#include <glib.h>

/* A constant list that ends in null: FX_LIST("a", "b"). */
#define FX_LIST(...) ((const char *const[]){__VA_ARGS__, nullptr})

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names being declared

/* Points `row` at each element of a GArray of `Type` in turn. The array must not grow meanwhile. */
#define FX_ARRAY_FOREACH(Type, row, array)                                                         \
    for (Type *row = (Type *)(void *)(array)->data,                                                \
              *row##_end = row ? row + (array)->len : nullptr;                                     \
         row != row##_end; row++)

/* Sets `node` to each node of a GTree, in the order of their keys. */
#define FX_TREE_FOREACH(node, tree)                                                                \
    for (GTreeNode *node = g_tree_node_first(tree); node; node = g_tree_node_next(node))

// NOLINTEND(bugprone-macro-parentheses)

/* The sign of a - b, for sorting. */
#define FX_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* For a GTree whose keys are strings. */
static inline int fx_compare_strings(gconstpointer a, gconstpointer b,
                                     [[maybe_unused]] gpointer data)
{
    return g_strcmp0(a, b);
}
