/* Works out which tests ran each line. Tests are added one at a time, and lines that were in one
 * set before and gain the same test share the new set, so there are few sets even for many lines.
 */
#include "covreport/test_sets.h"

#include "covreport/wording.h"

/* A line that one of a unit's values counts. */
typedef struct {
    FxValue value;
    FxLine *line;
} Counted;

typedef struct {
    FxReport *report;
    const FxCounts *counts;
    GHashTable *unit_sinks;
    GHashTable *indexes; /* FxMeasuredUnit -> GArray of Counted, by value */
    GArray *successors;  /* for each set, the last one that was made from it */
} Builder;

static int compare_values(gconstpointer a, gconstpointer b)
{
    return FX_ORDER(((const Counted *)a)->value, ((const Counted *)b)->value);
}

/* The lines that did not run at all are left out, since no test ran them. */
static GArray *index_lines(const Builder *builder, const FxMeasuredUnit *unit)
{
    FxRowSink *const *sinks = g_hash_table_lookup(builder->unit_sinks, unit);
    g_autoptr(FxMap) map = fx_measured_unit_map(unit);
    g_autofree guint64 *values = fx_sheet_values(builder->counts->total, unit);
    GArray *index = g_array_new(false, false, sizeof(Counted));
    FX_ARRAY_FOREACH (const FxItem, item, map->items) {
        const FxRowSink *sink = values[item->count] > 0 ? sinks[item->place.file] : nullptr;
        Counted counted = {item->count,
                           sink ? fx_file_line(sink->file, item->place.line) : nullptr};
        if (counted.line)
            g_array_append_val(index, counted);
    }
    g_array_sort(index, compare_values);
    return index;
}

static bool ends_with_test(const GArray *sets, FxTestSet set, guint32 test)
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
    GArray *index = g_hash_table_lookup(builder->indexes, unit);
    if (!index) {
        index = index_lines(builder, unit);
        g_hash_table_insert(builder->indexes, unit, index);
    }
    guint32 test = builder->report->tests->len - 1;
    FxPairReader pairs = fx_pairs_in(share);
    guint64 value = 0;
    guint64 count = 0;
    FX_ARRAY_FOREACH (const Counted, counted, index) {
        while (value < counted->value)
            if (!fx_pairs_next(&pairs, &value, &count))
                return;
        if (value == counted->value)
            counted->line->tests = with_test(builder, counted->line->tests, test);
    }
}

void fx_test_sets_build(FxReport *report, const FxCounts *counts, GHashTable *unit_sinks)
{
    g_autoptr(GHashTable) indexes =
        g_hash_table_new_full(nullptr, nullptr, nullptr, (GDestroyNotify)g_array_unref);
    g_autoptr(GArray) successors = g_array_new(false, true, sizeof(FxTestSet));
    g_array_set_size(successors, report->test_sets->len);
    Builder builder = {report, counts, unit_sinks, indexes, successors};
    FX_TREE_FOREACH (node, counts->contexts) {
        g_ptr_array_add(report->tests, fx_printable(g_tree_node_key(node)));
        g_hash_table_foreach(g_tree_node_value(node), add_share, &builder);
    }
}
