/* A function's automatic variables, and where each is written. */
#pragma once

#include "instrument/syntax.h"
#include "sanitize/integers.h"

typedef struct {
    CXCursor cursor;
    bool is_parameter;
    bool is_ordinary; /* neither volatile nor atomic, so that it may be read twice */
    bool is_tracked;  /* ordinary, and nothing can change it but `writes` */
    bool is_stepped;  /* some write is a compound assignment, `++` or `--` */
    GArray *writes;   /* guint32 tokens, in order; the initializer is not among them */
    FxInterval range; /* its values at the place that fx_values_bound has reached */
    const struct FxPhrase *only_value; /* its initializer, if it is tracked and never written */
} FxVariable;

typedef GHashTable FxVariables;

/* Free the result with g_hash_table_unref. */
FxVariables *fx_variables_of(const FxText *text, const FxNode *function);

/* The variable that `declaration` declares, or null if it is no automatic variable. */
FxVariable *fx_variables_find(FxVariables *variables, CXCursor declaration);

/* How many of its writes lie between two tokens, both included. */
guint fx_variable_count_writes(const FxVariable *variable, guint32 first, guint32 last);

/* Whether a node declares an object that lives only as long as its block. */
bool fx_declares_automatic(CXCursor cursor);

/* For hash tables whose keys point to a CXCursor. */
guint fx_cursor_hash(gconstpointer cursor);
gboolean fx_cursor_equal(gconstpointer a, gconstpointer b);
