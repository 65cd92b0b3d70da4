/* A file seen through a list of small changes, and what is computed over it in one pass. */
#include "repro/patches.h"

/* Small enough to stay in the processor's cache between reading, hashing and summing. */
#define PIECE_SIZE ((gsize)128 * 1024)

void fx_patches_stream(FxReader *reader, guint64 start, guint64 end, const FxPatch *patches,
                       gsize count, FxSink sink, gpointer target)
{
    g_autofree guint8 *piece = g_malloc(MIN(PIECE_SIZE, end - start));
    gsize first = 0;
    for (guint64 offset = start; offset < end; offset += PIECE_SIZE) {
        gsize size = MIN(PIECE_SIZE, end - offset);
        if (!fx_read(reader, offset, piece, size))
            return;
        while (first < count && patches[first].offset + patches[first].size <= offset)
            first++;
        for (gsize i = first; i < count && patches[i].offset < offset + size; i++) {
            guint64 from = MAX(patches[i].offset, offset);
            guint64 to = MIN(patches[i].offset + patches[i].size, offset + size);
            memcpy(piece + (from - offset), patches[i].bytes + (from - patches[i].offset),
                   to - from);
        }
        sink(target, piece, size);
    }
}

bool fx_patches_are_present(FxReader *reader, const GArray *patches)
{
    for (guint i = 0; i < patches->len; i++) {
        const FxPatch *patch = &g_array_index(patches, FxPatch, i);
        if (!fx_reader_matches(reader, patch->offset, patch->bytes, patch->size))
            return false;
    }
    return true;
}

FxDigest *fx_digest_new()
{
    FxDigest *digest = g_new0(FxDigest, 1);
    digest->hash = XXH3_createState();
    XXH3_128bits_reset(digest->hash);
    return digest;
}

void fx_digest_free(FxDigest *digest)
{
    XXH3_freeState(digest->hash);
    g_free(digest);
}

/* The checksum adds 16-bit words and wraps each carry around, so wider words may be added and
 * folded afterwards. */
static guint64 fold(guint64 sum)
{
    while (sum > 0xFFFF)
        sum = (sum & 0xFFFF) + (sum >> 16);
    return sum;
}

void fx_digest_add(gpointer digest, const void *bytes, gsize size)
{
    FxDigest *self = digest;
    const guint8 *next = bytes;
    XXH3_128bits_update(self->hash, bytes, size);
    guint64 sum = self->sum;
    for (; size >= 8; size -= 8, next += 8)
        sum += fx_load(next, 4) + fx_load(next + 4, 4);
    guint64 rest = fx_load(next, size);
    self->sum = fold(sum + fold(rest));
}

XXH128_canonical_t fx_digest_hash(const FxDigest *digest)
{
    XXH128_canonical_t hash;
    XXH128_canonicalFromHash(&hash, XXH3_128bits_digest(digest->hash));
    return hash;
}

guint32 fx_digest_checksum(const FxDigest *digest, guint64 size, const FxPatch *patches,
                           gsize count)
{
    guint64 sum = digest->sum;
    for (gsize i = 0; i < count; i++)
        for (guint byte = 0; byte < patches[i].size; byte++)
            sum += (guint64)patches[i].bytes[byte] << (patches[i].offset + byte) % 2 * 8;
    return (guint32)(fold(sum) + size);
}
