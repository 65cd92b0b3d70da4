/* A label names only the loop or switch that directly follows it, so the loop gets a second name:
 *
 *     outer: for (;;) break outer;   becomes   outer: P; __fxl7: for (;;) break __fxl7; */
#include "instrument/named_loops.h"

/* The last colon of the run of labels that begins at `label`. */
static guint32 last_colon(const FxText *text, guint32 label)
{
    guint32 at = label;
    for (guint32 next; (next = fx_statement_skip_label(text, at)) != at;)
        at = next;
    return at - 1;
}

static void add_labels(GHashTable *tokens, const FxStatement *statement)
{
    for (; statement; statement = statement->next) {
        if (statement->kind == FX_STATEMENT_LABEL)
            g_hash_table_add(tokens, GUINT_TO_POINTER(statement->keyword));
        add_labels(tokens, statement->body);
        add_labels(tokens, statement->otherwise);
    }
}

/* The set of the tokens that name a label where it stands, in statement expressions too. */
static GHashTable *find_labels(const FxText *text, const FxStatement *body)
{
    GHashTable *tokens = g_hash_table_new(nullptr, nullptr);
    FxArena arena = {};
    add_labels(tokens, body);
    for (guint32 at = body->first; at < body->last; at++)
        if (fx_statement_opens_expression(text, at))
            add_labels(tokens, fx_statement_read_block(text, at + 1, &arena));
    fx_arena_clear(&arena);
    return tokens;
}

void fx_named_loops_edit(const FxText *text, const FxStatement *body, FxEdits *edits)
{
    g_autoptr(GHashTable) label_tokens = find_labels(text, body);
    g_autoptr(GHashTable) labels = g_hash_table_new(nullptr, nullptr); /* name to its last place */
    g_autoptr(GHashTable) renamed = g_hash_table_new(nullptr, nullptr);
    for (guint32 at = body->first + 1; at < body->last; at++) {
        gpointer name = GUINT_TO_POINTER(text->tokens[at].symbol);
        if (g_hash_table_contains(label_tokens, GUINT_TO_POINTER(at)))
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
