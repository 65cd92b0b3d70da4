/* Writes a sum of runs as an .fxcov: the maps, and then each series with a record of its total and
 * one for each of its contexts. */
#include "covreport/runs.h"

#include <string.h>

/* Where a unit's values are among those of all units. */
typedef struct {
    guint64 first_value;
    GBytes *pairs;
} Entry;

typedef struct {
    FILE *stream;             /* Null while the file is only measured */
    guint64 size;             /* so far */
    GHashTable *first_values; /* FxMeasuredUnit -> gsize */
    guint32 flags;
} Saver;

static void write_padded(Saver *saver, const void *bytes, gsize size)
{
    static const char zeros[FXCOV_ALIGNMENT];
    saver->size += fx_data_file_padded(size);
    if (saver->stream) {
        fwrite(bytes, 1, size, saver->stream);
        fwrite(zeros, 1, fx_data_file_padded(size) - size, saver->stream);
    }
}

static int compare_entries(gconstpointer a, gconstpointer b)
{
    return FX_ORDER(((const Entry *)a)->first_value, ((const Entry *)b)->first_value);
}

static GArray *entries_in_order(const Saver *saver, FxSheet *sheet)
{
    GArray *entries = g_array_new(false, false, sizeof(Entry));
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, sheet);
    for (gpointer unit, pairs; g_hash_table_iter_next(&iterator, &unit, &pairs);) {
        Entry entry = {GPOINTER_TO_SIZE(g_hash_table_lookup(saver->first_values, unit)), pairs};
        g_array_append_val(entries, entry);
    }
    g_array_sort(entries, compare_entries);
    return entries;
}

static void write_record(Saver *saver, const char *name, FxSheet *sheet)
{
    g_autoptr(GString) body = g_string_new(name);
    FxPairWriter writer = {.bytes = body};
    g_autoptr(GArray) entries = entries_in_order(saver, sheet);
    FX_ARRAY_FOREACH (const Entry, entry, entries) {
        FxPairReader pairs = fx_pairs_in(entry->pairs);
        for (guint64 value = 0, count = 0; fx_pairs_next(&pairs, &value, &count);)
            fx_pairs_append(&writer, entry->first_value + value, count);
    }
    struct fxcov_record record = {
        .chunk = {FXCOV_VALUES, saver->flags, sizeof record + fx_data_file_padded(body->len)},
        .name_size = (guint32)strlen(name),
        .pair_count = writer.count};
    write_padded(saver, &record, sizeof record);
    write_padded(saver, body->str, body->len);
}

static void write_series(Saver *saver, guint64 id, const FxCounts *counts)
{
    struct fxcov_series series = {.chunk = {.kind = FXCOV_SERIES, .size = sizeof series}, .id = id};
    write_padded(saver, &series, sizeof series);
    write_record(saver, "", counts->total);
    FX_TREE_FOREACH (node, counts->contexts)
        write_record(saver, g_tree_node_key(node), g_tree_node_value(node));
}

static void write_file(Saver *saver, const FxRuns *runs, guint64 end)
{
    struct fxcov_header header = {.byte_order = FXCOV_BYTE_ORDER,
                                  .version = FXCOV_VERSION,
                                  .unit_count = (guint64)g_tree_nnodes(runs->units),
                                  .end = end};
    memcpy(header.magic, FXCOV_MAGIC, sizeof header.magic);
    write_padded(saver, &header, sizeof header);
    FX_TREE_FOREACH (node, runs->units) {
        GBytes *packed = ((const FxMeasuredUnit *)g_tree_node_value(node))->packed;
        write_padded(saver, g_bytes_get_data(packed, nullptr), g_bytes_get_size(packed));
    }
    FX_TREE_FOREACH (node, runs->series) {
        const FxVersions *versions = g_tree_node_value(node);
        for (guint i = 0; i < versions->counts->len; i++)
            write_series(saver, versions->id, versions->counts->pdata[i]);
    }
}

/* The header holds the size, and `stream` may be a pipe, so a first pass measures. */
void fx_runs_save(const FxRuns *runs, FILE *stream)
{
    g_autoptr(GHashTable) first_values = g_hash_table_new(nullptr, nullptr);
    gsize first_value = 0;
    FX_TREE_FOREACH (node, runs->units) {
        FxMeasuredUnit *unit = g_tree_node_value(node);
        g_hash_table_insert(first_values, unit, GSIZE_TO_POINTER(first_value));
        first_value += unit->value_count;
    }
    Saver saver = {.first_values = first_values, .flags = runs->shared ? FXCOV_SHARED : 0};
    write_file(&saver, runs, 0);
    saver.stream = stream;
    write_file(&saver, runs, saver.size);
}
