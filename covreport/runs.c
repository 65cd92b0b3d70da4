/* The sum of any number of data files, in which every run counts once. */
#include "covreport/runs.h"

#include "common/error.h"
#include "covreport/series.h"

#include <string.h>

/* The first maps are kept unpacked, up to this packed size, which is twice that of SQLite's. */
#define KEPT_MAP_BYTES ((guint64)512 * 1024)

static int compare_ids(gconstpointer a, gconstpointer b, [[maybe_unused]] gpointer data)
{
    return FX_ORDER(*(const guint64 *)a, *(const guint64 *)b);
}

static void free_versions(gpointer versions)
{
    g_ptr_array_unref(((FxVersions *)versions)->counts);
    g_free(versions);
}

FxRuns *fx_runs_new(FxDetail detail)
{
    FxRuns *runs = g_new0(FxRuns, 1);
    runs->detail = detail;
    runs->units =
        g_tree_new_full(compare_ids, nullptr, nullptr, (GDestroyNotify)fx_measured_unit_free);
    runs->series = g_tree_new_full(compare_ids, nullptr, nullptr, free_versions);
    runs->sum = fx_counts_new();
    return runs;
}

void fx_runs_free(FxRuns *runs)
{
    fx_counts_free(runs->sum);
    g_tree_unref(runs->series);
    g_tree_unref(runs->units);
    g_free(runs->shared);
    g_free(runs);
}

static void keep_first_name(char **kept, const char *name)
{
    if (!*kept || strcmp(name, *kept) < 0) {
        g_free(*kept);
        *kept = g_strdup(name);
    }
}

/* The unit that `packed` describes. A new one has no origin yet. */
static FxMeasuredUnit *find_unit(FxRuns *runs, const FxPackedMap *packed, GError **error)
{
    FxMeasuredUnit *unit = g_tree_lookup(runs->units, &packed->label.id);
    if (unit && unit->counter_count != packed->label.counter_count) {
        fx_fail(error, "damaged: a map has the wrong number of counters");
        return nullptr;
    }
    if (unit)
        return unit;
    unit = fx_measured_unit_new(packed, runs->packed_bytes < KEPT_MAP_BYTES, error);
    if (unit)
        g_tree_insert(runs->units, &unit->id, unit);
    runs->packed_bytes += packed->label.size;
    return unit;
}

bool fx_runs_add_map(FxRuns *runs, const FxPackedMap *map, const char *origin, GError **error)
{
    FxMeasuredUnit *unit = find_unit(runs, map, error);
    if (unit && !unit->has_counts)
        keep_first_name(&unit->origin, origin);
    return unit != nullptr;
}

static bool find_units(FxRuns *runs, const FxDataFile *file, FxMeasuredUnit **units, GError **error)
{
    guint64 value_count = 0;
    for (guint i = 0; i < file->maps->len; i++) {
        units[i] = find_unit(runs, &g_array_index(file->maps, FxPackedMap, i), error);
        if (!units[i])
            return false;
        value_count += units[i]->value_count;
    }
    return file->value_limit <= value_count ||
           fx_fail(error, "damaged: a record has more values than the maps");
}

/* Takes back the units that only a damaged file has brought. */
static void forget_new_units(FxRuns *runs, const FxDataFile *file)
{
    FX_ARRAY_FOREACH (const FxPackedMap, map, file->maps) {
        const FxMeasuredUnit *unit = g_tree_lookup(runs->units, &map->label.id);
        if (unit && !unit->origin)
            g_tree_remove(runs->units, &map->label.id);
    }
}

static FxVersions *versions_of(FxRuns *runs, const FxSeries *series)
{
    FxVersions *versions = g_tree_lookup(runs->series, &series->id);
    if (!versions) {
        versions = g_new0(FxVersions, 1);
        versions->id = series->id;
        versions->counts = g_ptr_array_new_with_free_func((GDestroyNotify)fx_counts_free);
        g_tree_insert(runs->series, &versions->id, versions);
    }
    return versions;
}

void fx_runs_expect_file(FxRuns *runs, const FxDataFile *file)
{
    FX_ARRAY_FOREACH (const FxSeries, series, file->series)
        versions_of(runs, series)->expected_count++;
}

/* Takes over `counts`. Two versions of a series differ by the runs that the later one has more,
 * unless a file was put back from a backup or its machine was cloned. Then neither is dropped. */
static void add_version(GPtrArray *versions, FxCounts *counts)
{
    for (guint i = versions->len; i-- > 0;) {
        if (fx_counts_contain(versions->pdata[i], counts)) {
            fx_counts_free(counts);
            return;
        }
        if (fx_counts_contain(counts, versions->pdata[i]))
            g_ptr_array_remove_index(versions, i);
    }
    g_ptr_array_add(versions, counts);
}

static void add_series(FxRuns *runs, const FxDataFile *file, const FxSeries *series,
                       FxMeasuredUnit *const *units)
{
    FxVersions *versions = versions_of(runs, series);
    if (versions->expected_count <= 1 && runs->detail < FX_KEEP_SERIES) {
        fx_series_read(file, series, units, runs->detail >= FX_KEEP_CONTEXTS, runs->sum);
        return;
    }
    FxCounts *counts = fx_counts_new();
    fx_series_read(file, series, units, true, counts);
    add_version(versions->counts, counts);
}

bool fx_runs_add_file(FxRuns *runs, const FxDataFile *file, const char *origin, GError **error)
{
    g_autofree FxMeasuredUnit **units = g_new0(FxMeasuredUnit *, file->maps->len + 1);
    if (!find_units(runs, file, units, error)) {
        forget_new_units(runs, file);
        return false;
    }
    for (FxMeasuredUnit **unit = units; *unit; unit++) {
        if (!(*unit)->has_counts)
            g_clear_pointer(&(*unit)->origin, g_free);
        (*unit)->has_counts = true;
        keep_first_name(&(*unit)->origin, origin);
    }
    FX_ARRAY_FOREACH (const FxSeries, series, file->series)
        add_series(runs, file, series, units);
    if (file->shared)
        keep_first_name(&runs->shared, origin);
    runs->file_count++;
    return true;
}

void fx_runs_finish(FxRuns *runs)
{
    FX_TREE_FOREACH (node, runs->series) {
        GPtrArray *versions = ((FxVersions *)g_tree_node_value(node))->counts;
        for (guint i = 0; i < versions->len; i++)
            fx_counts_add_all(runs->sum, versions->pdata[i], runs->detail >= FX_KEEP_CONTEXTS);
    }
    if (runs->detail < FX_KEEP_SERIES)
        g_tree_remove_all(runs->series);
}

void fx_runs_select_contexts(FxRuns *runs, const char *const *globs)
{
    fx_counts_select_contexts(runs->sum, globs);
    FX_TREE_FOREACH (node, runs->series) {
        GPtrArray *versions = ((FxVersions *)g_tree_node_value(node))->counts;
        for (guint i = 0; i < versions->len; i++)
            fx_counts_select_contexts(versions->pdata[i], globs);
    }
}
