/* A C program as a libclang syntax tree whose nodes are ranges of its text. */
#pragma once

#include <glib.h>

/* Larger programs are compiled and measured, but are not parsed and do not breed. */
#define TREE_MAX_BYTES 65536
#define TREE_SHAPE_BUCKETS 256

/* What may stand in a node's place. */
typedef enum {
    ROLE_OTHER,
    ROLE_VALUE,       /* an integer expression that need not be constant or an lvalue */
    ROLE_STATEMENT,   /* with its final ';' */
    ROLE_DECLARATION, /* in a block */
    ROLE_DEFINITION   /* anything at file scope */
} Role;

enum {
    ANCHOR_NONE = -1,
    ANCHOR_OUTSIDE = -2 /* a header or a macro */
};

typedef struct {
    int start, end; /* bytes of the text */
    int parent;     /* -1 for the root */
    int after;      /* nodes are in preorder, and this is the first one past the subtree */
    int kind;       /* an enum CXCursorKind */
    Role role;
    /* The node that gives this one its meaning: the declaration of a name, the loop of a `break`,
     * the function of a `return`. Otherwise one of ANCHOR_*. */
    int anchor;

    /* For variables and functions, both where they are declared and where they are used: */
    int name_start, name_length;
    guint type; /* a hash of the canonical type */
    bool declares;
    bool assignable_integer;
} Node;

typedef struct {
    char *text;
    Node *nodes; /* the root is first */
    int count;
    int shape[TREE_SHAPE_BUCKETS]; /* how often each pair of parent and child kinds occurs */
} Tree;

/* Parses `text` under the -I, -D, -U and -std= options among the words of `compiler`. Returns null
 * if it has errors or is too large, or if libclang crashes on it or takes too long. */
Tree *tree_parse(const char *text, GStrv compiler);

void tree_free(Tree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tree, tree_free)

/* From 0 for trees of the same shape to 1 for trees with no pair of kinds in common. */
double tree_distance(const Tree *a, const Tree *b);

/* Whether node `inner` is `outer` or one of its descendants. */
bool tree_contains(const Tree *tree, int outer, int inner);

/* A random node with `role` in the subtree of `root`, the root aside, or -1. */
int tree_pick(const Tree *tree, int root, Role role, GRand *random);

/* The `const Node *` declarations of the variables and functions in scope at node `site`. */
GPtrArray *tree_scope(const Tree *tree, int site);

/* Copies of a node's text, and of the name that it declares or uses. */
char *tree_text(const Tree *tree, int node);
char *tree_name(const Tree *tree, const Node *node);
