/* A file seen through a list of small changes, and what is computed over it in one pass. */
#pragma once

#include "repro/reader.h"

#include <xxhash.h>

typedef struct {
    guint64 offset;
    guint32 size;
    guint8 bytes[20];
} FxPatch;

/* Gives `sink` the bytes from `start` to `end`, with `count` patches laid over them. These are in
 * order and do not overlap. Each piece but the last has an even size. */
void fx_patches_stream(FxReader *reader, guint64 start, guint64 end, const FxPatch *patches,
                       gsize count, FxSink sink, gpointer target);

/* Whether the file already holds each patch's bytes. */
bool fx_patches_are_present(FxReader *reader, const GArray *patches);

/* A running hash and PE checksum. */
typedef struct {
    XXH3_state_t *hash;
    guint64 sum;
} FxDigest;

FxDigest *fx_digest_new();
void fx_digest_free(FxDigest *digest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxDigest, fx_digest_free)

/* An FxSink that adds to an FxDigest. */
void fx_digest_add(gpointer digest, const void *bytes, gsize size);

/* The hash so far, in a byte order that does not depend on the machine. */
XXH128_canonical_t fx_digest_hash(const FxDigest *digest);

/* The checksum of a PE image of `size` bytes that was added to `digest` with zeros where
 * `patches` go. */
guint32 fx_digest_checksum(const FxDigest *digest, guint64 size, const FxPatch *patches,
                           gsize count);
