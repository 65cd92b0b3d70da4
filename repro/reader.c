/* Bounds-checked reading of a file that may be hostile. */
#include "repro/reader.h"

#include "common/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

void fx_write_piece(gpointer stream, const void *bytes, gsize size)
{
    fwrite(bytes, 1, size, stream);
}

FxReader *fx_reader_open(const char *path, GError **error)
{
    g_autoptr(FxReader) reader = g_new0(FxReader, 1);
    reader->path = g_strdup(path);
    /* Without O_NONBLOCK, opening a FIFO would wait for a writer. */
    reader->descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (reader->descriptor < 0 || fstat(reader->descriptor, &reader->status) != 0) {
        fx_fail(error, "%s: cannot read: %s", path, g_strerror(errno));
        return nullptr;
    }
    if (!S_ISREG(reader->status.st_mode)) {
        fx_fail(error, "%s: not a regular file", path);
        return nullptr;
    }
    reader->size = (guint64)reader->status.st_size;
    return g_steal_pointer(&reader);
}

void fx_reader_free(FxReader *reader)
{
    if (reader->descriptor >= 0)
        close(reader->descriptor);
    g_clear_error(&reader->fault);
    g_free(reader->path);
    g_free(reader);
}

bool fx_reader_reject(FxReader *reader, const char *format, ...)
{
    if (reader->fault)
        return false;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return fx_fail(&reader->fault, "%s: truncated or malformed: %s", reader->path, reason);
}

bool fx_reader_ok(const FxReader *reader, GError **error)
{
    if (reader->fault)
        g_propagate_error(error, g_error_copy(reader->fault));
    return reader->fault == nullptr;
}

bool fx_reader_require(FxReader *reader, guint64 offset, guint64 size, guint64 limit,
                       const char *what)
{
    if (offset > limit || size > limit - offset)
        return fx_reader_reject(reader,
                                "%s (%" G_GUINT64_FORMAT " bytes at offset %" G_GUINT64_FORMAT
                                ") runs past the end at %" G_GUINT64_FORMAT,
                                what, size, offset, limit);
    return reader->fault == nullptr;
}

static bool read_exactly(FxReader *reader, guint64 offset, guint8 *buffer, gsize size)
{
    while (size > 0) {
        ssize_t count = pread(reader->descriptor, buffer, size, (off_t)offset);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0)
            return fx_fail(&reader->fault, "%s: cannot read: %s", reader->path,
                           count < 0 ? g_strerror(errno) : "it shrank while being read");
        offset += (gsize)count;
        buffer += count;
        size -= (gsize)count;
    }
    return true;
}

static bool read_through_window(FxReader *reader, guint64 offset, void *buffer, gsize size)
{
    if (offset < reader->window_offset ||
        offset + size > reader->window_offset + reader->window_size) {
        reader->window_offset = offset;
        reader->window_size = MIN(sizeof reader->window, reader->size - offset);
        if (!read_exactly(reader, offset, reader->window, reader->window_size))
            return false;
    }
    memcpy(buffer, reader->window + (offset - reader->window_offset), size);
    return true;
}

bool fx_read(FxReader *reader, guint64 offset, void *buffer, gsize size)
{
    if (fx_reader_require(reader, offset, size, reader->size, "a field") &&
        (size < sizeof reader->window ? read_through_window(reader, offset, buffer, size)
                                      : read_exactly(reader, offset, buffer, size)))
        return true;
    memset(buffer, 0, size);
    return false;
}

guint64 fx_read_number(FxReader *reader, guint64 offset, gsize size)
{
    guint8 bytes[8];
    fx_read(reader, offset, bytes, size);
    return fx_load(bytes, size);
}

guint16 fx_read_u16(FxReader *reader, guint64 offset)
{
    return (guint16)fx_read_number(reader, offset, 2);
}

guint32 fx_read_u32(FxReader *reader, guint64 offset)
{
    return (guint32)fx_read_number(reader, offset, 4);
}

char *fx_read_text(FxReader *reader, guint64 offset, gsize limit)
{
    GString *text = g_string_new(nullptr);
    for (char next; text->len < limit && offset + text->len < reader->size;) {
        if (!fx_read(reader, offset + text->len, &next, 1) || next == '\0')
            break;
        g_string_append_c(text, next);
    }
    return g_string_free(text, false);
}

GString *fx_read_bytes(FxReader *reader, guint64 offset, guint64 size)
{
    GString *bytes = g_string_new(nullptr);
    if (fx_reader_require(reader, offset, size, reader->size, "a block"))
        fx_read(reader, offset, g_string_set_size(bytes, size)->str, size);
    return bytes;
}

bool fx_reader_matches(FxReader *reader, guint64 offset, const void *magic, gsize size)
{
    guint8 found[32];
    g_assert(size <= sizeof found);
    return offset <= reader->size && size <= reader->size - offset &&
           fx_read(reader, offset, found, size) && memcmp(found, magic, size) == 0;
}
