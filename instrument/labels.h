/* The named labels of one function, and how each is reached. */
#pragma once

#include "instrument/flow.h"
#include "instrument/statement.h"

typedef struct {
    FxPoint *point;    /* where its gotos end, once one has been met */
    double weight;     /* of those so far */
    guint32 last_goto; /* token */
    bool open;         /* reached by `goto *` or `asm goto`, or declared with __label__ */
} FxLabel;

/* A table from FxSymbol to FxLabel. */
GHashTable *fx_labels_new(const FxText *text, const FxStatement *body);

/* The label with the name at `token`. */
FxLabel *fx_labels_find(GHashTable *labels, const FxText *text, guint32 token);
