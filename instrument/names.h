/* Finds, from tokens alone, the names that each declaration at file scope brings in:
 *
 *     typedef struct node { enum { RED } colour; } Node;       node, RED, Node
 *     extern Node *(find)(struct node *tree, int key);         find
 */
#pragma once

#include "instrument/declaration.h"

typedef struct {
    const FxText *text;
    guint8 *known; /* for each symbol, what the declarations so far have made of it */
    GArray *found; /* FxSymbol: the names of the last declaration */
    guint32 plain; /* how many of those are neither functions, tags nor enumerators */
    bool is_type;  /* it is a typedef */
} FxNames;

FxNames fx_names_new(const FxText *text);
void fx_names_clear(FxNames *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxNames, fx_names_clear)

/* Reads the unit's next declaration. A word that cannot be told from a name counts as one. */
void fx_names_read(FxNames *names, const FxDeclaration *declaration);
