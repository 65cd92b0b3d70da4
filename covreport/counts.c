/* The values of any number of units, in total and per context. */
#include "covreport/counts.h"

#include "common/patterns.h"

static FxSheet *new_sheet()
{
    return g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)g_bytes_unref);
}

FxCounts *fx_counts_new()
{
    FxCounts *counts = g_new(FxCounts, 1);
    counts->total = new_sheet();
    counts->contexts =
        g_tree_new_full(fx_compare_strings, nullptr, g_free, (GDestroyNotify)g_hash_table_unref);
    return counts;
}

void fx_counts_free(FxCounts *counts)
{
    g_hash_table_unref(counts->total);
    g_tree_unref(counts->contexts);
    g_free(counts);
}

static void add_pairs(guint64 *values, GBytes *pairs)
{
    if (pairs)
        fx_pairs_add_to(pairs, values);
}

guint64 *fx_sheet_values(FxSheet *sheet, const FxMeasuredUnit *unit)
{
    guint64 *values = fx_measured_unit_new_values(unit);
    add_pairs(values, g_hash_table_lookup(sheet, unit));
    return values;
}

static void add_to_sheet(FxSheet *sheet, FxMeasuredUnit *unit, guint64 *values)
{
    add_pairs(values, g_hash_table_lookup(sheet, unit));
    g_autoptr(GString) bytes = g_string_new(nullptr);
    FxPairWriter writer = {.bytes = bytes};
    for (gsize i = 1; i < unit->value_count; i++)
        fx_pairs_append(&writer, i, values[i]);
    if (writer.count > 0)
        g_hash_table_insert(sheet, unit, g_bytes_new(bytes->str, bytes->len));
}

static FxSheet *sheet_for(FxCounts *counts, const char *context)
{
    FxSheet *sheet = *context ? g_tree_lookup(counts->contexts, context) : counts->total;
    if (!sheet) {
        sheet = new_sheet();
        g_tree_insert(counts->contexts, g_strdup(context), sheet);
    }
    return sheet;
}

void fx_counts_add(FxCounts *counts, const char *context, FxMeasuredUnit *unit, guint64 *values)
{
    add_to_sheet(sheet_for(counts, context), unit, values);
}

static void add_entry(gpointer unit, gpointer pairs, gpointer sheet)
{
    if (!g_hash_table_contains(sheet, unit)) {
        g_hash_table_insert(sheet, unit, g_bytes_ref(pairs));
        return;
    }
    g_autofree guint64 *values = fx_measured_unit_new_values(unit);
    add_pairs(values, pairs);
    add_to_sheet(sheet, unit, values);
}

void fx_counts_add_all(FxCounts *counts, const FxCounts *more, bool with_contexts)
{
    g_hash_table_foreach(more->total, add_entry, counts->total);
    if (with_contexts)
        FX_TREE_FOREACH (node, more->contexts)
            g_hash_table_foreach(g_tree_node_value(node), add_entry,
                                 sheet_for(counts, g_tree_node_key(node)));
}

/* Only counters are compared: they never fall, but a derived value may while a program runs. */
static gboolean exceeds(gpointer unit, gpointer pairs, gpointer whole)
{
    g_autofree guint64 *limits = fx_sheet_values(whole, unit);
    FxPairReader reader = fx_pairs_in(pairs);
    for (guint64 value = 0, count = 0; fx_pairs_next(&reader, &value, &count);)
        if (value <= ((const FxMeasuredUnit *)unit)->counter_count && count > limits[value])
            return true;
    return false;
}

static bool sheet_contains(FxSheet *whole, FxSheet *part)
{
    return whole ? !g_hash_table_find(part, exceeds, whole) : g_hash_table_size(part) == 0;
}

bool fx_counts_contain(const FxCounts *whole, const FxCounts *part)
{
    FX_TREE_FOREACH (node, part->contexts)
        if (!sheet_contains(g_tree_lookup(whole->contexts, g_tree_node_key(node)),
                            g_tree_node_value(node)))
            return false;
    return sheet_contains(whole->total, part->total);
}

void fx_counts_select_contexts(FxCounts *counts, const char *const *globs)
{
    g_hash_table_remove_all(counts->total);
    g_autoptr(GPtrArray) dropped = g_ptr_array_new();
    FX_TREE_FOREACH (node, counts->contexts) {
        const char *name = g_tree_node_key(node);
        if (g_strv_contains(globs, name) || fx_matches_any(name, globs))
            g_hash_table_foreach(g_tree_node_value(node), add_entry, counts->total);
        else
            g_ptr_array_add(dropped, g_tree_node_key(node));
    }
    for (guint i = 0; i < dropped->len; i++)
        g_tree_remove(counts->contexts, dropped->pdata[i]);
}
