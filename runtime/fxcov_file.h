/* The .fxcov file: where it is, and how it is created, replaced and extended. All of that happens
 * under a lock on its first byte. */

/* Errors of our own; the system's are positive. */
enum {
    PATH_UNKNOWN = -1,
    PATH_TOO_LONG = -2,
    FILE_OF_OTHER_BUILD = -3,
    FILE_DAMAGED = -4,
    MEMORY_EXHAUSTED = -5
};

#define NAME_CAPACITY 768 /* 255 characters on Windows, in UTF-8 */

static struct {
    char context[FXCOV_CONTEXT_SIZE];
    char path[PATH_CAPACITY];
} output HOT;

/* After an error, reading and writing do nothing, so that it is enough to check at the end. */
struct data_file {
    os_file handle;
    int is_open;
    int is_locked; /* false on a file system that has no locks */
    int error;
    struct fxcov_header header;
};

/* Prints the one line that a module ever prints. */
static void report_error(int error)
{
    static const char own_texts[][40] = {"the program's own path is unknown", "name too long",
                                         "another build has replaced it", "it is damaged",
                                         "out of memory"};
    static char line[PATH_CAPACITY + 256];
    if (line[0])
        return;
    text_append(line, sizeof line, "fxcov: cannot write coverage data");
    text_append(line, sizeof line, output.path[0] ? " to " : "");
    text_append(line, sizeof line, output.path);
    text_append(line, sizeof line, ": ");
    text_append(line, sizeof line, error < 0 ? own_texts[-error - 1] : os_error_text(error));
    text_append(line, sizeof line, "; set FXCOV_DIR to a writable folder\n");
    os_print(line);
}

/* Reads the environment into `output`: the path is <module>.fxcov, or
 * $FXCOV_DIR/<name>.<build id>.fxcov. Returns 0 or an error. */
static int choose_output(void)
{
    char *path = output.path;
    int fits = os_module_path(path);
    copy_context(output.context, os_setting("FXCOV_CONTEXT"));
    const char *folder = os_setting("FXCOV_DIR");
    if (folder && *folder) {
        char name[NAME_CAPACITY];
        text_copy(name, sizeof name, fits ? base_name(path) : "program");
        fits = os_absolute_path(path, folder) && text_append(path, PATH_CAPACITY, "/") &&
               text_append(path, PATH_CAPACITY, name) && text_append(path, PATH_CAPACITY, ".") &&
               text_append_hex(path, PATH_CAPACITY, build.id);
    } else if (!fits) {
        path[0] = '\0';
        return PATH_UNKNOWN;
    }
    return fits && text_append(path, PATH_CAPACITY, ".fxcov") ? 0 : PATH_TOO_LONG;
}

static void make_folders(void)
{
    for (char *end = output.path + 1; *end; end++) {
        char byte = *end;
        if (is_separator(byte)) {
            *end = '\0';
            os_make_folder(output.path);
            *end = byte;
        }
    }
}

static int read_at(struct data_file *file, size_t offset, void *bytes, size_t size)
{
    if (!file->error)
        file->error = os_read(file->handle, offset, bytes, size);
    return !file->error;
}

static void write_at(struct data_file *file, size_t offset, const void *bytes, size_t size)
{
    if (!file->error)
        file->error = os_write(file->handle, offset, bytes, size);
}

static void write_number(struct data_file *file, size_t offset, uint64_t number)
{
    write_at(file, offset, &number, sizeof number);
}

/* Writing the zeros reserves their space: a hole in a mapped file can fault on a full disk. */
static void write_zeros(struct data_file *file, size_t offset, size_t end)
{
    static char zeros[32768];
    for (; offset < end; offset += sizeof zeros)
        write_at(file, offset, zeros, end - offset < sizeof zeros ? end - offset : sizeof zeros);
}

/* Makes everything up to `end` part of the file. */
static void commit(struct data_file *file, size_t end)
{
    file->header.end = end;
    write_number(file, offsetof(struct fxcov_header, end), end);
}

/* Adds a chunk of zeros, and returns its offset. */
static size_t append_chunk(struct data_file *file, uint32_t kind, size_t size)
{
    size_t offset = (size_t)file->header.end;
    struct fxcov_chunk chunk = {kind, 0, size};
    write_at(file, offset, &chunk, sizeof chunk);
    write_zeros(file, offset + sizeof chunk, offset + size);
    commit(file, offset + size);
    return offset;
}

static void close_data(struct data_file *file)
{
    if (file->is_locked)
        os_unlock(file->handle, 0);
    if (file->is_open)
        os_close(file->handle);
    file->is_open = file->is_locked = 0;
}

/* A series that the runs from now on belong to. */
static void fill_series(const struct data_file *file, struct fxcov_series *series)
{
    series->chunk.kind = FXCOV_SERIES;
    series->chunk.flags = 0;
    series->chunk.size = sizeof *series;
    series->home = os_identity(file->handle);
    series->id = hash_with(series->home, os_nonce());
}

/* The header goes last, so that a file with a header is whole. */
static void write_maps(struct data_file *file)
{
    size_t offset = sizeof file->header;
    FOR_EACH_UNIT (entry) {
        size_t end = offset + map_bytes(*entry);
        write_at(file, offset, (*entry)->map, map_bytes(*entry));
        offset = round_up(end, FXCOV_ALIGNMENT);
        write_zeros(file, end, offset);
    }
    struct fxcov_series series;
    fill_series(file, &series);
    write_at(file, offset, &series, sizeof series);
    fill_header(&file->header);
    file->header.end += sizeof series;
    write_at(file, 0, &file->header, sizeof file->header);
    if (file->error)
        os_remove(output.path);
}

/* Whether a file of `size` bytes, which is not empty, is another build's or is cut short. */
static int is_stale(os_file handle, size_t size, struct fxcov_header *header)
{
    struct fxcov_header own;
    fill_header(&own);
    if (os_read(handle, 0, header, sizeof *header) ||
        !bytes_equal(header, &own, offsetof(struct fxcov_header, first_slab)))
        return 1;
    return header->end <= own.end || header->end > size || header->end % FXCOV_ALIGNMENT;
}

/* A copy of a file goes on with a series of its own, in new slabs. So its earlier runs are known
 * for those of the original, and its later ones are not taken for the original's later ones. */
static void part_from_original(struct data_file *file)
{
    struct fxcov_series series;
    if (!read_at(file, build.maps_end, &series, sizeof series) ||
        series.chunk.kind != FXCOV_SERIES || series.home == os_identity(file->handle))
        return;
    size_t offset = (size_t)file->header.end;
    fill_series(file, &series);
    write_at(file, offset, &series, sizeof series);
    commit(file, offset + sizeof series);
    file->header.first_slab = 0;
    write_number(file, offsetof(struct fxcov_header, first_slab), 0);
    write_number(file, build.maps_end + offsetof(struct fxcov_series, home), series.home);
}

/* Takes the name from the stale file whose lock we hold, unless another process did so while we
 * waited. It is never truncated, since an older program may still have it mapped. */
static int remove_stale(const struct data_file *file)
{
    os_file named;
    int error = os_open(output.path, &named);
    if (error)
        return error;
    int is_same = os_identity(named) == os_identity(file->handle);
    os_close(named);
    return is_same ? os_remove(output.path) : 0;
}

/* Opens and locks this build's file, which is created if it is missing. Only a module that is
 * starting may replace another build's. Call close_data() whatever the outcome. */
static void open_data(struct data_file *file, int is_starting)
{
    for (int attempts = 8;; attempts--) {
        file->error = os_open(output.path, &file->handle);
        if (file->error && is_starting) {
            make_folders();
            file->error = os_open(output.path, &file->handle);
        }
        file->is_open = !file->error;
        file->is_locked = file->is_open && !os_lock(file->handle, 0);
        size_t size = 0;
        if (file->is_open)
            file->error = os_size(file->handle, &size);
        if (file->error)
            return;
        if (!size) {
            write_maps(file);
            return;
        }
        if (!is_stale(file->handle, size, &file->header)) {
            if (is_starting)
                part_from_original(file);
            return;
        }
        file->error = is_starting && attempts ? remove_stale(file) : FILE_OF_OTHER_BUILD;
        if (file->error)
            return;
        close_data(file);
    }
}
