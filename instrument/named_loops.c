/* A label names only the loop or switch that directly follows it, so the loop gets a second name:
 *
 *     outer: for (;;) break outer;   becomes   outer: P; __fxl7: for (;;) break __fxl7; */
#include "instrument/named_loops.h"

#include <string.h>

/* The last colon of the run of labels that begins at `label`. */
static guint32 last_colon(const FxText *text, guint32 label)
{
    guint32 at = label;
    for (guint32 next; (next = fx_statement_skip_label(text, at)) != at;)
        at = next;
    return at - 1;
}

/* Unlike the name in `a ? name : b` or `case name:`, a label stands where a statement may. */
static bool is_label(const FxText *text, guint32 token)
{
    FxSymbol previous = text->tokens[token - 1].symbol;
    return text->tokens[token + 1].symbol == ':' && fx_text_is_identifier(text, token) &&
           (previous == FX_ELSE || previous == FX_DO ||
            (previous < FX_ARROW && strchr(";:{})]", (int)previous)));
}

void fx_named_loops_edit(const FxText *text, const FxStatement *body, FxEdits *edits)
{
    g_autoptr(GHashTable) labels = g_hash_table_new(nullptr, nullptr); /* name to its last place */
    g_autoptr(GHashTable) renamed = g_hash_table_new(nullptr, nullptr);
    for (guint32 at = body->first + 1; at < body->last; at++) {
        gpointer name = GUINT_TO_POINTER(text->tokens[at].symbol);
        if (is_label(text, at))
            g_hash_table_insert(labels, name, GUINT_TO_POINTER(at));
        gpointer label =
            fx_statement_is_named_jump(text, at - 1) ? g_hash_table_lookup(labels, name) : nullptr;
        if (!label)
            continue;
        guint32 number = GPOINTER_TO_UINT(label);
        if (g_hash_table_add(renamed, label))
            fx_edits_after(edits, FX_LAYER_STATEMENT, last_colon(text, number), "__fxl%u:", number);
        fx_edits_replace(edits, at, "__fxl%u", number);
    }
}
