/* The multi-stream file that holds a PDB, as LLVM's "The MSF File Format" describes it.
 *
 * Block 0 is the superblock. It names a block that lists the directory's blocks, and the directory
 * lists each stream's. Blocks 1 and 2 of every `block_size` are two maps of free blocks. */
#include "repro/msf.h"

static const char magic[32] = "Microsoft C/C++ MSF 7.00\r\n\x1A"
                              "DS\0\0";

enum {
    BLOCK_SIZE_OFFSET = 32,
    FREE_MAP_OFFSET = 36,
    BLOCK_COUNT_OFFSET = 40,
    DIRECTORY_SIZE_OFFSET = 44,
    DIRECTORY_LIST_OFFSET = 52,
    SUPERBLOCK_SIZE = 56,
    SMALLEST_BLOCK = 512,
    LARGEST_BLOCK = 65536,
};
#define ABSENT_STREAM G_MAXUINT32

typedef struct {
    guint32 size;      /* as stored, or ABSENT_STREAM */
    gsize first_block; /* where in the directory its list of blocks begins */
    GString *edited;
} Stream;

struct FxMsf {
    FxReader *reader;
    guint32 block_size;
    GString *directory;
    GArray *streams;
};

bool fx_msf_recognize(FxReader *reader)
{
    return fx_reader_matches(reader, 0, magic, sizeof magic);
}

static guint64 count_blocks(const FxMsf *msf, guint64 size)
{
    return size == ABSENT_STREAM ? 0 : (size + msf->block_size - 1) / msf->block_size;
}

/* The `size` bytes in the blocks whose numbers are at `list`. */
static GString *gather(const FxMsf *msf, const char *list, guint32 size)
{
    GString *bytes = g_string_set_size(g_string_new(nullptr), size == ABSENT_STREAM ? 0 : size);
    for (gsize done = 0; done < bytes->len; done += msf->block_size, list += 4)
        fx_read(msf->reader, fx_load(list, 4) * msf->block_size, bytes->str + done,
                MIN(msf->block_size, bytes->len - done));
    return bytes;
}

static bool read_directory(FxMsf *msf)
{
    FxReader *reader = msf->reader;
    fx_reader_require(reader, 0, SUPERBLOCK_SIZE, reader->size, "the PDB's header");
    guint64 block_size = msf->block_size = fx_read_u32(reader, BLOCK_SIZE_OFFSET);
    if (block_size < SMALLEST_BLOCK || block_size > LARGEST_BLOCK ||
        (block_size & (block_size - 1)) != 0)
        return fx_reader_reject(reader, "the PDB's block size is not valid");
    guint32 size = fx_read_u32(reader, DIRECTORY_SIZE_OFFSET);
    fx_reader_require(reader, 0, fx_read_u32(reader, BLOCK_COUNT_OFFSET) * block_size, reader->size,
                      "the PDB");
    if (size < 4 || size > reader->size || count_blocks(msf, size) * 4 > block_size)
        return fx_reader_reject(reader, "the size of the PDB's directory is not valid");

    g_autoptr(GString) list =
        fx_read_bytes(reader, fx_read_u32(reader, DIRECTORY_LIST_OFFSET) * block_size,
                      count_blocks(msf, size) * 4);
    if (reader->fault)
        return false;
    msf->directory = gather(msf, list->str, size);
    return !reader->fault;
}

/* The directory is a count, a size for each stream, and then the blocks of each. */
static bool read_streams(FxMsf *msf)
{
    const GString *directory = msf->directory;
    guint64 count = fx_load(directory->str, 4);
    guint64 lists = 4 + count * 4;
    guint64 end = lists;
    for (guint64 i = 0; i < count && end <= directory->len; i++) {
        Stream stream = {(guint32)fx_load(directory->str + 4 + i * 4, 4), end, nullptr};
        g_array_append_val(msf->streams, stream);
        end += count_blocks(msf, stream.size) * 4;
    }
    guint64 block_count = msf->reader->size / msf->block_size;
    if (end > directory->len || (end - lists) / 4 > block_count)
        return fx_reader_reject(msf->reader, "the PDB's streams do not fit in it");
    for (guint64 at = lists; at < end; at += 4)
        if (fx_load(directory->str + at, 4) >= block_count)
            return fx_reader_reject(msf->reader, "a stream of the PDB runs past the end");
    return true;
}

static void clear_stream(gpointer data)
{
    Stream *stream = data;
    if (stream->edited)
        g_string_free(stream->edited, true);
}

FxMsf *fx_msf_read(FxReader *reader)
{
    FxMsf *msf = g_new0(FxMsf, 1);
    msf->reader = reader;
    msf->streams = g_array_new(false, true, sizeof(Stream));
    g_array_set_clear_func(msf->streams, clear_stream);
    read_directory(msf);
    if (!msf->directory || !read_streams(msf))
        g_array_set_size(msf->streams, 0);
    return msf;
}

void fx_msf_free(FxMsf *msf)
{
    if (msf->directory)
        g_string_free(msf->directory, true);
    g_array_unref(msf->streams);
    g_free(msf);
}

static Stream *stream_at(const FxMsf *msf, guint index)
{
    return &g_array_index(msf->streams, Stream, index);
}

static GString *read_stream(const FxMsf *msf, const Stream *stream)
{
    return gather(msf, msf->directory->str + stream->first_block, stream->size);
}

GString *fx_msf_edit(FxMsf *msf, guint index)
{
    if (index >= msf->streams->len)
        return nullptr;
    Stream *stream = stream_at(msf, index);
    if (!stream->edited && stream->size != ABSENT_STREAM)
        stream->edited = read_stream(msf, stream);
    return stream->edited;
}

guint64 fx_msf_stream_offset(const FxMsf *msf, guint index)
{
    if (index >= msf->streams->len || count_blocks(msf, stream_at(msf, index)->size) == 0)
        return 0;
    return fx_load(msf->directory->str + stream_at(msf, index)->first_block, 4) * msf->block_size;
}

/* Hands out blocks in order, stepping over those of the free maps. With a sink it writes them. */
typedef struct {
    const FxMsf *msf;
    guint64 next;
    guint64 block_count; /* known once everything is allotted */
    FxSink sink;
    gpointer target;
    guint8 *block;
} Writer;

/* A set bit is a free block. Each map runs on through its blocks, one from each interval. */
static void write_free_map(const Writer *writer)
{
    guint64 size = writer->msf->block_size;
    guint64 first = writer->next / size * size * 8;
    memset(writer->block, 0xFF, size);
    for (guint64 bit = 0; bit < size * 8 && first + bit < writer->block_count; bit++)
        writer->block[bit / 8] &= (guint8) ~(1U << bit % 8);
    writer->sink(writer->target, writer->block, size);
}

static guint64 take_block(Writer *writer)
{
    guint64 taken = writer->next++;
    for (; writer->next % writer->msf->block_size - 1 < 2; writer->next++)
        if (writer->sink)
            write_free_map(writer);
    return taken;
}

static void append_u32(GString *bytes, guint64 number)
{
    char word[4];
    fx_store(word, sizeof word, number);
    g_string_append_len(bytes, word, sizeof word);
}

static void allot(Writer *writer, guint64 size, GString *list)
{
    for (guint64 i = count_blocks(writer->msf, size); i > 0; i--)
        append_u32(list, take_block(writer));
}

static void write_blocks(Writer *writer, const char *bytes, gsize size)
{
    gsize block_size = writer->msf->block_size;
    for (gsize done = 0; done < size; done += block_size) {
        memset(writer->block, 0, block_size);
        memcpy(writer->block, bytes + done, MIN(block_size, size - done));
        writer->sink(writer->target, writer->block, block_size);
        take_block(writer);
    }
}

static guint64 current_size(const Stream *stream)
{
    return stream->edited ? stream->edited->len : stream->size;
}

void fx_msf_write(FxMsf *msf, FxSink sink, gpointer target)
{
    g_autoptr(GString) directory = g_string_new(nullptr);
    g_autoptr(GString) list = g_string_new(nullptr);
    Writer plan = {.msf = msf};
    take_block(&plan);
    append_u32(directory, msf->streams->len);
    for (guint i = 0; i < msf->streams->len; i++)
        append_u32(directory, current_size(stream_at(msf, i)));
    for (guint i = 0; i < msf->streams->len; i++)
        allot(&plan, current_size(stream_at(msf, i)), directory);
    allot(&plan, directory->len, list);

    char superblock[SUPERBLOCK_SIZE] = {};
    memcpy(superblock, magic, sizeof magic);
    fx_store(superblock + BLOCK_SIZE_OFFSET, 4, msf->block_size);
    fx_store(superblock + FREE_MAP_OFFSET, 4, 1);
    fx_store(superblock + DIRECTORY_SIZE_OFFSET, 4, directory->len);
    fx_store(superblock + DIRECTORY_LIST_OFFSET, 4, take_block(&plan));
    fx_store(superblock + BLOCK_COUNT_OFFSET, 4, plan.next);

    g_autofree guint8 *block = g_malloc(msf->block_size);
    Writer writer = {msf, 0, plan.next, sink, target, block};
    write_blocks(&writer, superblock, sizeof superblock);
    for (guint i = 0; i < msf->streams->len; i++) {
        const Stream *stream = stream_at(msf, i);
        g_autoptr(GString) stored = stream->edited ? nullptr : read_stream(msf, stream);
        const GString *bytes = stream->edited ? stream->edited : stored;
        write_blocks(&writer, bytes->str, bytes->len);
    }
    write_blocks(&writer, directory->str, directory->len);
    write_blocks(&writer, list->str, list->len);
}
