/* Counting in the units' own memory, for targets that map no file. It needs no heap, no C library
 * and no constructor. */
#define __FXCC_COVERAGE__ 1
#include "runtime/include/fxcov.h"

uint64_t *__fxcov_process(struct __fxcov_unit *unit)
{
    return counters_in(NULL, unit);
}

uint64_t *__fxcov_thread(struct __fxcov_unit *unit)
{
    return counters_in(NULL, unit);
}

struct stream {
    fxcov_writer *writer;
    void *user;
    int error;
};

static void send_bytes(struct stream *stream, const void *bytes, size_t size)
{
    if (size && !stream->error)
        stream->error = stream->writer(bytes, size, stream->user);
}

static void send_zeros(struct stream *stream, size_t size)
{
    static const char zeros[16] = {0};
    for (size_t part; size; size -= part) {
        part = size < sizeof zeros ? size : sizeof zeros;
        send_bytes(stream, zeros, part);
    }
}

HIDDEN int fxcov_write(fxcov_writer *writer, void *user)
{
    struct stream stream = {writer, user, 0};
    survey_units();
    struct fxcov_chunk slab = {FXCOV_SLAB, 0, sizeof(struct fxcov_slab) + build.counter_bytes};
    struct fxcov_header header;
    fill_header(&header);
    header.first_slab = header.end;
    header.end += slab.size;
    send_bytes(&stream, &header, sizeof header);
    FOR_EACH_UNIT (entry) {
        size_t size = map_bytes(*entry);
        send_bytes(&stream, (*entry)->map, size);
        send_zeros(&stream, round_up(size, FXCOV_ALIGNMENT) - size);
    }
    send_bytes(&stream, &slab, sizeof slab);
    send_zeros(&stream, sizeof(struct fxcov_slab) - sizeof slab);
    FOR_EACH_UNIT (entry)
        send_bytes(&stream, counters_in(NULL, *entry), counter_bytes(*entry));
    return stream.error;
}
