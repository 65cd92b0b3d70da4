/* Writes .fxcov files as a runtime would, field by field as docs/format.md lists them. */
#include "test/support/data_writer.h"

#include "common/data_file.h"

#include <stddef.h>
#include <string.h>

static void put32(DataWriter *writer, guint32 number)
{
    guint32 ordered = writer->swapped ? GUINT32_SWAP_LE_BE(number) : number;
    g_string_append_len(writer->bytes, (const char *)&ordered, sizeof ordered);
}

static void put64(DataWriter *writer, guint64 number)
{
    guint64 ordered = writer->swapped ? GUINT64_SWAP_LE_BE(number) : number;
    g_string_append_len(writer->bytes, (const char *)&ordered, sizeof ordered);
}

static void put_padded(DataWriter *writer, const void *bytes, gsize size, guint64 room)
{
    g_string_append_len(writer->bytes, bytes, (gssize)size);
    for (; size < room; size++)
        g_string_append_c(writer->bytes, '\0');
}

static void put_chunk(DataWriter *writer, guint32 kind, guint32 flags, guint64 size)
{
    put32(writer, kind);
    put32(writer, flags);
    put64(writer, size);
}

static void put_counters(DataWriter *writer, const guint64 *counters)
{
    for (guint64 i = 0; i < writer->counter_count; i++)
        put64(writer, counters[i]);
}

DataWriter data_begin(FxMap *const *maps, guint map_count, bool swapped)
{
    DataWriter writer = {g_string_new(FXCOV_MAGIC), swapped, 0};
    put32(&writer, FXCOV_BYTE_ORDER);
    put32(&writer, FXCOV_VERSION);
    put64(&writer, 1);
    put64(&writer, map_count);
    put64(&writer, 0);
    put64(&writer, 0);
    for (guint i = 0; i < map_count; i++) {
        g_autoptr(GBytes) packed = fx_map_pack(maps[i]);
        gsize size = g_bytes_get_size(packed);
        put_padded(&writer, g_bytes_get_data(packed, nullptr), size, fx_data_file_padded(size));
        writer.counter_count += maps[i]->counter_count;
    }
    return writer;
}

void data_add_series(DataWriter *writer, guint64 id)
{
    put_chunk(writer, FXCOV_SERIES, 0, sizeof(struct fxcov_series));
    put64(writer, id);
    put64(writer, 0);
}

void data_add_slab(DataWriter *writer, guint32 flags, const guint64 *counters, const char *context,
                   const guint64 *baseline)
{
    guint64 counters_size = writer->counter_count * sizeof(guint64);
    guint64 baseline_offset = baseline ? writer->bytes->len : 0;
    if (baseline) {
        put_chunk(writer, FXCOV_BASELINE, 0, sizeof(struct fxcov_chunk) + counters_size);
        put_counters(writer, baseline);
    }
    put_chunk(writer, FXCOV_SLAB, flags, sizeof(struct fxcov_slab) + counters_size);
    put64(writer, 0);
    put64(writer, baseline_offset);
    put_padded(writer, context, strlen(context), FXCOV_CONTEXT_SIZE);
    put_counters(writer, counters);
}

void data_add_context(DataWriter *writer, const char *context, const guint64 *counters)
{
    g_autoptr(GString) body = g_string_new(context);
    FxPairWriter pairs = {.bytes = body};
    for (guint64 i = 0; i < writer->counter_count; i++)
        fx_pairs_append(&pairs, i, counters[i]);
    guint64 room = fx_data_file_padded(body->len);
    put_chunk(writer, FXCOV_CONTEXT, 0, sizeof(struct fxcov_record) + room);
    put32(writer, (guint32)strlen(context));
    put32(writer, pairs.count);
    put_padded(writer, body->str, body->len, room);
}

GBytes *data_finish(DataWriter *writer)
{
    guint64 end = writer->swapped ? GUINT64_SWAP_LE_BE(writer->bytes->len) : writer->bytes->len;
    memcpy(writer->bytes->str + offsetof(struct fxcov_header, end), &end, sizeof end);
    return g_string_free_to_bytes(g_steal_pointer(&writer->bytes));
}
