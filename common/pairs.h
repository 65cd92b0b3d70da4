/* Sparse counts, as records hold them: pairs of varints, each how many zero entries to skip and
 * then the next entry. {0, 0, 7, 1} is "2 7 0 1". */
#pragma once

#include "common/varint.h"

typedef struct {
    const guint8 *cursor;
    const guint8 *end;
    guint64 left; /* pairs still to be read */
    guint64 next_index;
} FxPairReader;

typedef struct {
    GString *bytes;
    guint32 count;
    guint64 next_index;
} FxPairWriter;

/* A reader of all the pairs in `bytes`. */
static inline FxPairReader fx_pairs_in(GBytes *bytes)
{
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    return (FxPairReader){data, data + size, G_MAXUINT64, 0};
}

/* Gives the next entry; indexes only rise. False after the last, and at damage, which leaves
 * `reader->left` above zero. */
static inline bool fx_pairs_next(FxPairReader *reader, guint64 *index, guint64 *entry)
{
    guint64 skipped = 0;
    if (reader->left == 0 || !fx_varint_read(&reader->cursor, reader->end, &skipped) ||
        !fx_varint_read(&reader->cursor, reader->end, entry) ||
        skipped >= G_MAXUINT64 - reader->next_index)
        return false;
    *index = reader->next_index + skipped;
    reader->next_index = *index + 1;
    reader->left--;
    return true;
}

/* Adds the pairs in `bytes` to `entries`, which must reach as far as they do. */
static inline void fx_pairs_add_to(GBytes *bytes, guint64 *entries)
{
    FxPairReader reader = fx_pairs_in(bytes);
    for (guint64 index = 0, entry = 0; fx_pairs_next(&reader, &index, &entry);)
        entries[index] += entry;
}

/* Appends an entry, unless it is zero. `index` must be above those appended before. */
static inline void fx_pairs_append(FxPairWriter *writer, guint64 index, guint64 entry)
{
    if (entry == 0)
        return;
    fx_varint_append(writer->bytes, index - writer->next_index);
    fx_varint_append(writer->bytes, entry);
    writer->next_index = index + 1;
    writer->count++;
}
