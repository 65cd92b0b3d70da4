/* The named labels of one function, and how each is reached. */
#include "instrument/labels.h"

FxLabel *fx_labels_find(GHashTable *labels, const FxText *text, guint32 token)
{
    gpointer name = GUINT_TO_POINTER(text->tokens[token].symbol);
    FxLabel *label = g_hash_table_lookup(labels, name);
    if (!label) {
        label = g_new0(FxLabel, 1);
        g_hash_table_insert(labels, name, label);
    }
    return label;
}

GHashTable *fx_labels_new(const FxText *text, const FxStatement *body)
{
    GHashTable *labels = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    /* Any name after && or in such a statement is taken for a label; if it is none, no harm done.
     */
    bool lists_labels = false;
    for (guint32 at = body->first + 1; at < body->last; at++) {
        FxSymbol previous = text->tokens[at - 1].symbol;
        lists_labels = previous != ';' && (lists_labels || previous == FX_LOCAL_LABEL ||
                                           fx_text_has(text, at - 1, FX_ASM));
        if (!fx_text_is_identifier(text, at))
            continue;
        if (lists_labels || previous == FX_AND)
            fx_labels_find(labels, text, at)->open = true;
        else if (previous == FX_GOTO)
            fx_labels_find(labels, text, at)->last_goto = at;
    }
    return labels;
}
