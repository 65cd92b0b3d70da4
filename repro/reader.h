/* Bounds-checked reading of a file that may be hostile, in memory that does not grow with it.
 *
 * The first fault sticks: later reads give zeros, so a parser tests for it only where it loops. */
#pragma once

#include <glib.h>
#include <sys/stat.h>

typedef struct {
    char *path; /* as the user gave it, for messages */
    int descriptor;
    struct stat status;
    guint64 size;
    GError *fault;
    guint64 window_offset;
    gsize window_size;
    guint8 window[4096];
} FxReader;

/* Takes each piece of a file in order. */
typedef void (*FxSink)(gpointer target, const void *bytes, gsize size);

/* An FxSink that writes to a FILE, whose error indicator keeps a failure. */
void fx_write_piece(gpointer stream, const void *bytes, gsize size);

/* Opens a regular file. */
FxReader *fx_reader_open(const char *path, GError **error);
void fx_reader_free(FxReader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxReader, fx_reader_free)

/* Records that the file is malformed, unless a fault is on record already. Returns false. */
bool fx_reader_reject(FxReader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Whether all went well so far. If not, `error` gets a copy of the fault. */
bool fx_reader_ok(const FxReader *reader, GError **error);

/* Rejects the file unless the `size` bytes at `offset`, called `what`, end by `limit`. */
bool fx_reader_require(FxReader *reader, guint64 offset, guint64 size, guint64 limit,
                       const char *what);

/* Fills `buffer` from `offset`, or with zeros after a fault. */
bool fx_read(FxReader *reader, guint64 offset, void *buffer, gsize size);

/* The little-endian number of `size` bytes, at most 8, at `offset`. */
guint64 fx_read_number(FxReader *reader, guint64 offset, gsize size);
guint16 fx_read_u16(FxReader *reader, guint64 offset);
guint32 fx_read_u32(FxReader *reader, guint64 offset);

/* The text at `offset`, up to a NUL, `limit` bytes or the end of the file. */
char *fx_read_text(FxReader *reader, guint64 offset, gsize limit);

/* A copy of `size` bytes. Empty after a fault. */
GString *fx_read_bytes(FxReader *reader, guint64 offset, guint64 size);

/* Whether the file holds `magic` at `offset`. Lying past the end is no fault. */
bool fx_reader_matches(FxReader *reader, guint64 offset, const void *magic, gsize size);

/* The little-endian number of `size` bytes, at most 8, in memory. */
static inline guint64 fx_load(const void *bytes, gsize size)
{
    guint64 number = 0;
    memcpy(&number, bytes, size);
    return GUINT64_FROM_LE(number);
}

/* Stores the low `size` bytes of `number`, lowest first. */
static inline void fx_store(void *bytes, gsize size, guint64 number)
{
    number = GUINT64_TO_LE(number);
    memcpy(bytes, &number, size);
}
