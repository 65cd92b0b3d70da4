/* Works out which tests ran each line. Tests are added one at a time, and lines that were in one
 * set before and gain the same test share the new set, so there are few sets even for many lines.
 */
#include "covreport/test_sets.h"

#include "covreport/wording.h"

/* The lines that each of a unit's values counts: those of value v are lines[first[v]] up to
 * lines[first[v + 1]]. */
typedef struct {
    guint *first;
    FxLine **lines;
} LineIndex;

typedef struct {
    FxReport *report;
    GHashTable *unit_sinks;
    GHashTable *indexes; /* FxUnit -> LineIndex */
    GArray *successors;  /* for each set, the last one that was made from it */
} Builder;

static void free_index(gpointer data)
{
    LineIndex *index = data;
    g_free(index->first);
    g_free(index->lines);
    g_free(index);
}

static LineIndex *index_lines(const FxUnit *unit, FxRowSink *const *sinks)
{
    gsize value_count = fx_map_value_count(unit->map);
    LineIndex *index = g_new(LineIndex, 1);
    index->first = g_new0(guint, value_count + 1);
    index->lines = g_new0(FxLine *, unit->map->items->len + 1);
    FX_ARRAY_FOREACH (const FxItem, item, unit->map->items)
        index->first[item->count]++;
    for (gsize value = 1; value <= value_count; value++)
        index->first[value] += index->first[value - 1];
    FX_ARRAY_FOREACH (const FxItem, item, unit->map->items) {
        const FxRowSink *sink = sinks[item->place.file];
        index->lines[--index->first[item->count]] =
            sink ? fx_file_line(sink->file, item->place.line) : NULL;
    }
    return index;
}

static gboolean ends_with_test(const GArray *sets, FxTestSet set, guint32 test)
{
    return set != 0 && g_array_index(sets, FxTestSetNode, set).test == test;
}

static FxTestSet with_test(const Builder *builder, FxTestSet set, guint32 test)
{
    GArray *sets = builder->report->test_sets;
    if (ends_with_test(sets, set, test))
        return set;
    if (!ends_with_test(sets, g_array_index(builder->successors, FxTestSet, set), test)) {
        FxTestSetNode node = {set, test};
        g_array_index(builder->successors, FxTestSet, set) = sets->len;
        g_array_append_val(sets, node);
        g_array_set_size(builder->successors, sets->len);
    }
    return g_array_index(builder->successors, FxTestSet, set);
}

/* Adds the report's last test to the lines that its `share` of a unit's values has run. */
static void add_share(gpointer unit, gpointer share, gpointer data)
{
    const Builder *builder = data;
    LineIndex *index = g_hash_table_lookup(builder->indexes, unit);
    if (!index) {
        index = index_lines(unit, g_hash_table_lookup(builder->unit_sinks, unit));
        g_hash_table_insert(builder->indexes, unit, index);
    }
    guint32 test = builder->report->tests->len - 1;
    FxPairReader pairs = fx_pairs_in(share);
    for (guint64 value = 0, count = 0; fx_pairs_next(&pairs, &value, &count);)
        for (guint i = index->first[value]; i < index->first[value + 1]; i++)
            if (index->lines[i])
                index->lines[i]->tests = with_test(builder, index->lines[i]->tests, test);
}

void fx_test_sets_build(FxReport *report, const FxRuns *runs, GHashTable *unit_sinks)
{
    g_autoptr(GHashTable) indexes = g_hash_table_new_full(NULL, NULL, NULL, free_index);
    g_autoptr(GArray) successors = g_array_new(FALSE, TRUE, sizeof(FxTestSet));
    g_array_set_size(successors, report->test_sets->len);
    Builder builder = {report, unit_sinks, indexes, successors};
    FX_TREE_FOREACH (node, runs->contexts) {
        g_ptr_array_add(report->tests, fx_printable(g_tree_node_key(node)));
        g_hash_table_foreach(g_tree_node_value(node), add_share, &builder);
    }
}
