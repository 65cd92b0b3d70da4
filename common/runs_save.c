/* Writes a sum of runs as an .fxcov: the maps, a record of all values, and one for each context. */
#include "common/runs.h"

#include <string.h>

static void append_padded(GString *image, const void *bytes, gsize size)
{
    g_string_append_len(image, bytes, (gssize)size);
    while (image->len % FXCOV_ALIGNMENT != 0)
        g_string_append_c(image, '\0');
}

static void append_values(FxPairWriter *writer, guint64 first_value, const FxUnit *unit)
{
    for (gsize i = 1; unit->values && i < fx_map_value_count(unit->map); i++)
        fx_pairs_append(writer, first_value + i, unit->values[i]);
}

static void append_share(FxPairWriter *writer, guint64 first_value, GBytes *share)
{
    if (!share)
        return;
    FxPairReader pairs = fx_pairs_in(share);
    for (guint64 index = 0, entry = 0; fx_pairs_next(&pairs, &index, &entry);)
        fx_pairs_append(writer, first_value + index, entry);
}

/* Appends the record of a context with its `shares`, or of the total when those are NULL. */
static void append_record(GString *image, const FxRuns *runs, const char *name, GHashTable *shares)
{
    g_autoptr(GString) body = g_string_new(name);
    FxPairWriter writer = {.bytes = body};
    guint64 first_value = 0;
    FX_TREE_FOREACH (node, runs->units) {
        const FxUnit *unit = g_tree_node_value(node);
        if (shares)
            append_share(&writer, first_value, g_hash_table_lookup(shares, unit));
        else
            append_values(&writer, first_value, unit);
        first_value += fx_map_value_count(unit->map);
    }
    struct fxcov_record record = {.chunk = {.kind = FXCOV_VALUES,
                                            .flags = runs->shared ? FXCOV_SHARED : 0,
                                            .size = sizeof record + fx_data_file_padded(body->len)},
                                  .name_size = (guint32)strlen(name),
                                  .pair_count = writer.count};
    append_padded(image, &record, sizeof record);
    append_padded(image, body->str, body->len);
}

void fx_runs_save(const FxRuns *runs, guint64 build_id, FILE *stream)
{
    g_autoptr(GString) image = g_string_new(NULL);
    FX_TREE_FOREACH (node, runs->units) {
        GBytes *packed = ((const FxUnit *)g_tree_node_value(node))->packed;
        append_padded(image, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed));
    }
    append_record(image, runs, "", NULL);
    FX_TREE_FOREACH (node, runs->contexts)
        append_record(image, runs, g_tree_node_key(node), g_tree_node_value(node));

    struct fxcov_header header = {.byte_order = FXCOV_BYTE_ORDER,
                                  .version = FXCOV_VERSION,
                                  .build_id = build_id,
                                  .unit_count = (guint64)g_tree_nnodes(runs->units),
                                  .end = sizeof header + image->len};
    memcpy(header.magic, FXCOV_MAGIC, sizeof header.magic);
    fwrite(&header, sizeof header, 1, stream);
    fwrite(image->str, 1, image->len, stream);
}
