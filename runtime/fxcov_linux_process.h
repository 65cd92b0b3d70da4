/* What a Linux process can find out about itself, even before the C library has started: its
 * environment, this module's path, and the slabs that unloaded modules left mapped. */

extern char **__environ FROM_LIBC;
extern const char __ehdr_start[] HIDDEN __attribute((weak));

#define RECORD_CAPACITY (PATH_CAPACITY + 128)

/* Calls `visit` on each record of a file until it returns true, and returns whether it did. Records
 * that are too long are cut. Only for use while the module starts, which one thread does. */
static int find_record(const char *path, char separator, int (*visit)(char *record, void *data),
                       void *data)
{
    static char block[1024], record[RECORD_CAPACITY];
    long file = CALL(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return 0;
    int found = 0;
    size_t length = 0;
    for (long count; !found && (count = CALL(SYS_read, file, block, sizeof block)) > 0;) {
        for (long i = 0; i < count && !found; i++) {
            if (block[i] == separator) {
                record[length] = '\0';
                length = 0;
                found = visit(record, data);
            } else if (length + 1 < sizeof record) {
                record[length++] = block[i];
            }
        }
    }
    os_close((os_file)file);
    return found;
}

struct setting {
    const char *name;
    const char *value;
};

static int match_setting(char *record, void *data)
{
    struct setting *setting = data;
    const char *rest = text_after(record, setting->name);
    setting->value = rest && *rest == '=' ? rest + 1 : NULL;
    return setting->value != NULL;
}

/* An environment variable, or NULL. It lasts until the next call of a function in this file. */
static const char *os_setting(const char *name)
{
    struct setting setting = {name, NULL};
    char ***volatile environment = &__environ;
    if (is_privileged())
        return NULL;
    if (!environment || !*environment)
        find_record("/proc/self/environ", '\0', match_setting, &setting);
    else
        for (char **entry = *environment; *entry && !match_setting(*entry, &setting);)
            entry++;
    return setting.value;
}

/* Returns whether the result fitted in PATH_CAPACITY bytes. */
static int os_absolute_path(char *absolute, const char *path)
{
    if (path[0] == '/' || CALL(SYS_getcwd, absolute, PATH_CAPACITY) < 0)
        return text_copy(absolute, PATH_CAPACITY, path);
    return text_append(absolute, PATH_CAPACITY, "/") && text_append(absolute, PATH_CAPACITY, path);
}

static void strip_deleted_mark(char *path)
{
    static const char mark[] = " (deleted)";
    size_t length = text_length(path);
    if (length >= sizeof mark && text_equal(path + length - (sizeof mark - 1), mark))
        path[length - (sizeof mark - 1)] = '\0';
}

struct mapping {
    uintptr_t start, end;
    const char *permissions;
    const char *path;
};

static uintptr_t parse_address(char **text)
{
    uintptr_t address = 0;
    for (char digit; (digit = *(*text)++) >= '0';)
        address = address * 16 + (uintptr_t)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
    return address;
}

/* A line of /proc/self/maps: "7f00-7f10 rw-s 00001000 fe:00 1234    /path". */
static void parse_mapping(char *line, struct mapping *mapping)
{
    mapping->start = parse_address(&line);
    mapping->end = parse_address(&line);
    mapping->permissions = line;
    while (*line && *line != '/')
        line++;
    strip_deleted_mark(line);
    mapping->path = line;
}

static int copy_own_path(char *line, void *path)
{
    struct mapping mapping;
    parse_mapping(line, &mapping);
    uintptr_t own = (uintptr_t)copy_own_path;
    return mapping.start <= own && own < mapping.end &&
           text_copy(path, PATH_CAPACITY, mapping.path);
}

static int is_main_program(void)
{
    uintptr_t headers = auxiliary_value(AT_PHDR);
    return headers && headers - (uintptr_t)__ehdr_start < os_page_size();
}

/* Whether the path that was given to exec is this program's own, and will stay valid. It may be
 * that of a link, or of a script that this program interprets. */
static int is_own_path(const char *path)
{
    for (const char *rest = path; *rest; rest++)
        if (text_after(rest, "../"))
            return 0;
    long file = CALL(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file < 0)
        return 0;
    char header[sizeof(Elf32_Ehdr)];
    int is_own = !transfer(SYS_read, (os_file)file, header, sizeof header) &&
                 bytes_equal(header, __ehdr_start, sizeof header);
    os_close((os_file)file);
    return is_own;
}

/* Stores the path of this program or library, and returns whether it is known. A process's first
 * look into /proc is slow. */
static int os_module_path(char *path)
{
    const char *given = (const char *)auxiliary_value(AT_EXECFN);
    if (is_main_program() && !is_privileged() && given && is_own_path(given)) {
        const char *rest = text_after(given, "./");
        return os_absolute_path(path, rest && *rest != '/' ? rest : given);
    }
    /* Without AT_BASE, /proc/self/exe may be the dynamic linker, run as a command. */
    if (is_main_program() && auxiliary_value(AT_BASE)) {
        long length = CALL(SYS_readlinkat, AT_FDCWD, "/proc/self/exe", path, PATH_CAPACITY - 1);
        path[length > 0 ? length : 0] = '\0';
        strip_deleted_mark(path);
    } else {
        find_record("/proc/self/maps", '\n', copy_own_path, path);
    }
    return path[0] && !text_after(path, "/memfd:");
}

static int unmap_if_retired(char *line, void *data_path)
{
    struct mapping mapping;
    parse_mapping(line, &mapping);
    if (text_after(mapping.permissions, "rw-s") &&
        text_equal(base_name(mapping.path), base_name(data_path))) {
        const struct fxcov_chunk *chunk = (const struct fxcov_chunk *)mapping.start;
        if (chunk->kind == FXCOV_SLAB && chunk->flags & FXCOV_RETIRED)
            CALL(SYS_munmap, mapping.start, mapping.end - mapping.start);
    }
    return 0;
}

/* A destructor cannot tell dlclose from exit, when other threads may still be counting. So it
 * leaves its slabs mapped, and the library's next instance lets go of them. */
static void os_release_retired(char *data_path)
{
    if (!is_main_program())
        find_record("/proc/self/maps", '\n', unmap_if_retired, data_path);
}
