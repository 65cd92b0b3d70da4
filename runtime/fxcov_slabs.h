/* The slabs of the .fxcov file and the records of their contexts. A lock on the first byte of a
 * slab says that it is in use. Here a slab is known by its offset in the file. */

#define BLOCK_COUNTERS 4096
#define SLAB_FIELD(slab, field) ((slab) + offsetof(struct fxcov_slab, field))

/* Room for counters that are read from the file, guarded by its lock. A thread's stack may be tiny.
 */
static uint64_t blocks[2][BLOCK_COUNTERS];

static size_t slab_bytes(void)
{
    return round_up(sizeof(struct fxcov_slab) + build.counter_bytes, os_page_size());
}

static size_t append_slab(struct data_file *file, size_t link)
{
    size_t end = (size_t)file->header.end;
    if (end & (os_page_size() - 1))
        append_chunk(file, FXCOV_PADDING,
                     round_up(end + sizeof(struct fxcov_chunk), os_page_size()) - end);
    size_t slab = append_chunk(file, FXCOV_SLAB, slab_bytes());
    write_number(file, link, slab);
    if (!file->error && file->is_locked)
        file->error = os_try_lock(file->handle, slab);
    return slab;
}

/* Locks the first free slab, from `start` on unless that is 0, or else a new one. */
static size_t lock_slab(struct data_file *file, size_t start, int is_starting)
{
    size_t link = offsetof(struct fxcov_header, first_slab);
    for (uint64_t next = start ? start : file->header.first_slab; next && !file->error;) {
        size_t slab = (size_t)next;
        struct {
            struct fxcov_chunk chunk;
            uint64_t next;
        } head;
        if (!read_at(file, slab, &head, sizeof head))
            break;
        if (head.chunk.kind != FXCOV_SLAB || next + head.chunk.size > file->header.end ||
            (head.next && head.next <= next)) {
            file->error = FILE_DAMAGED;
            break;
        }
        if (is_starting && head.chunk.flags & FXCOV_RETIRED) {
            os_release_retired(output.path);
            is_starting = 0;
        }
        /* A machine with another page size may have made it. */
        int fits = head.chunk.size >= slab_bytes() && !(slab & (os_page_size() - 1));
        if (fits && (!file->is_locked || !os_try_lock(file->handle, slab))) {
            uint32_t flags = head.chunk.flags & ~(uint32_t)FXCOV_RETIRED;
            if (flags != head.chunk.flags)
                write_at(file, SLAB_FIELD(slab, chunk.flags), &flags, sizeof flags);
            return slab;
        }
        link = SLAB_FIELD(slab, next);
        next = head.next;
    }
    return append_slab(file, link);
}

/* The pairs of a record on their way to the end of the file. */
struct record_writer {
    struct data_file *file;
    size_t offset; /* where the buffer goes */
    size_t used;
    size_t skipped;
    uint32_t pair_count;
    unsigned char buffer[256];
};

static void flush_record(struct record_writer *writer)
{
    write_at(writer->file, writer->offset, writer->buffer, writer->used);
    writer->offset += writer->used;
    writer->used = 0;
}

static void put_leb128(struct record_writer *writer, uint64_t number)
{
    do {
        if (writer->used == sizeof writer->buffer)
            flush_record(writer);
        writer->buffer[writer->used++] = (unsigned char)((number & 127) | (number > 127 ? 128 : 0));
        number >>= 7;
    } while (number);
}

static void put_count(struct record_writer *writer, uint64_t count)
{
    if (!count) {
        writer->skipped++;
        return;
    }
    put_leb128(writer, writer->skipped);
    put_leb128(writer, count);
    writer->skipped = 0;
    writer->pair_count++;
}

/* Raises a slab's baseline to its counters, and gives the gains to `writer` unless that is NULL. */
static void move_baseline(struct data_file *file, size_t slab, size_t baseline,
                          struct record_writer *writer)
{
    uint64_t *now = blocks[0], *before = blocks[1];
    for (size_t done = 0; done < build.counter_bytes; done += sizeof *blocks) {
        size_t left = build.counter_bytes - done;
        size_t size = left < sizeof *blocks ? left : sizeof *blocks;
        size_t place = baseline + sizeof(struct fxcov_chunk) + done;
        if (!read_at(file, slab + sizeof(struct fxcov_slab) + done, now, size) ||
            !read_at(file, place, before, size))
            return;
        int has_grown = 0;
        for (size_t i = 0; i < size / sizeof *now; i++) {
            uint64_t gain = now[i] > before[i] ? now[i] - before[i] : 0;
            has_grown |= gain != 0;
            if (writer)
                put_count(writer, gain);
        }
        if (has_grown)
            write_at(file, place, now, size);
    }
}

/* Appends a record of what a slab gained under the context `name`. */
static void record_context(struct data_file *file, size_t slab, size_t baseline, const char *name)
{
    size_t start = (size_t)file->header.end;
    size_t name_size = text_length(name);
    struct record_writer writer;
    writer.file = file;
    writer.offset = start + sizeof(struct fxcov_record) + name_size;
    writer.used = writer.skipped = writer.pair_count = 0;
    move_baseline(file, slab, baseline, &writer);
    if (!writer.pair_count)
        return;
    flush_record(&writer);
    size_t end = round_up(writer.offset, FXCOV_ALIGNMENT);
    struct fxcov_record record = {
        {FXCOV_CONTEXT, 0, end - start}, (uint32_t)name_size, writer.pair_count};
    write_at(file, start, &record, sizeof record);
    write_at(file, start + sizeof record, name, name_size);
    write_zeros(file, writer.offset, end);
    commit(file, end);
}

/* Makes what a slab gains from now on belong to output.context. Its thread may go on counting. */
static void label_slab(struct data_file *file, size_t slab)
{
    struct fxcov_slab head;
    if (!read_at(file, slab, &head, sizeof head))
        return;
    head.context[FXCOV_CONTEXT_SIZE - 1] = '\0';
    if (text_equal(head.context, output.context))
        return;
    size_t baseline_bytes = sizeof(struct fxcov_chunk) + build.counter_bytes;
    size_t baseline = (size_t)head.baseline;
    if (!baseline) {
        baseline = append_chunk(file, FXCOV_BASELINE, baseline_bytes);
        write_number(file, SLAB_FIELD(slab, baseline), baseline);
    } else if (baseline <= slab || head.baseline + baseline_bytes > file->header.end) {
        file->error = FILE_DAMAGED;
    }
    if (head.context[0])
        record_context(file, slab, baseline, head.context);
    else
        move_baseline(file, slab, baseline, NULL);
    write_at(file, SLAB_FIELD(slab, context), output.context, text_length(output.context) + 1);
}

/* Moves counts that are in memory alone, in `source` or else in the units' spare room, into a slab
 * of the file. This stands in for a shared mapping where there is none. */
static void deposit(struct data_file *file, size_t slab, struct fxcov_slab *source)
{
    uint64_t *sums = blocks[0];
    FOR_EACH_UNIT (entry) {
        volatile uint64_t *counter = counters_in(source, *entry);
        size_t place = slab + place_in_slab(*entry);
        for (size_t left = counter_bytes(*entry), size; left; left -= size, place += size) {
            size = left < sizeof *blocks ? left : sizeof *blocks;
            if (!read_at(file, place, sums, size))
                return;
            for (size_t i = 0; i < size / sizeof *sums; i++, counter++) {
                sums[i] += *counter;
                *counter = 0;
            }
            write_at(file, place, sums, size);
        }
    }
}
