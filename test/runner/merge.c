/* Joins the reports of shards, and refuses any set but the whole. */
#include "test/runner/merge.h"

#include "common/error.h"
#include "test/runner/report.h"

static bool same_run(const Run *a, const Run *b)
{
    return g_str_equal(a->profile, b->profile) && g_str_equal(a->selection, b->selection) &&
           a->total == b->total && a->shard_count == b->shard_count;
}

static bool check_shards(const GPtrArray *shards, GStrv paths, GError **error)
{
    const Run *first = shards->pdata[0];
    g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
    for (guint i = 0; i < shards->len; i++) {
        const Run *shard = shards->pdata[i];
        if (!same_run(first, shard))
            return fx_fail(error,
                           "%s and %s are from different runs: give every shard the same profile, "
                           "filters and --shard-count",
                           paths[0], paths[i]);
        if (!g_hash_table_add(seen, GUINT_TO_POINTER(shard->shard_index)))
            return fx_fail(error, "%s: shard %u is repeated", paths[i], shard->shard_index);
    }
    for (guint index = 0; index < first->shard_count; index++)
        if (!g_hash_table_contains(seen, GUINT_TO_POINTER(index)))
            return fx_fail(error, "shard %u of %u is missing", index, first->shard_count);
    return true;
}

static int compare_ordinals(gconstpointer a, gconstpointer b)
{
    guint left = (*(Case *const *)a)->ordinal;
    guint right = (*(Case *const *)b)->ordinal;
    return (left > right) - (left < right);
}

Run *merge_reports(GStrv paths, GError **error)
{
    g_autoptr(GPtrArray) shards = g_ptr_array_new_with_free_func((GDestroyNotify)run_free);
    for (char **path = paths; *path; path++) {
        Run *shard = report_read_json(*path, error);
        if (!shard)
            return nullptr;
        g_ptr_array_add(shards, shard);
    }
    if (!check_shards(shards, paths, error))
        return nullptr;

    g_autoptr(Run) whole = g_ptr_array_steal_index(shards, 0);
    whole->shard_count = 1;
    whole->shard_index = 0;
    for (guint i = 0; i < shards->len; i++) {
        const Run *shard = shards->pdata[i];
        whole->duration += shard->duration;
        g_ptr_array_extend_and_steal(whole->cases, g_ptr_array_ref(shard->cases));
    }
    g_ptr_array_sort(whole->cases, compare_ordinals);
    if (whole->cases->len != whole->total) {
        fx_fail(error, "the shards hold %u of the run's %u cases", whole->cases->len, whole->total);
        return nullptr;
    }
    return g_steal_pointer(&whole);
}
