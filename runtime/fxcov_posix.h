/* Files through the C library, for WASI and for the Unix systems that have no part of their own.
 * fxcov_linux.h gives the contracts. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __wasi__
#include <wasi/api.h>
#endif

#include "runtime/fxcov_errno.h"

#define PATH_CAPACITY 4096

typedef int os_file;

static int error_of(long result)
{
    return result < 0 ? errno : 0;
}

/* Nothing is mapped, so slabs need no more alignment than other chunks. */
static size_t os_page_size(void)
{
    return FXCOV_ALIGNMENT;
}

static int os_read(os_file file, size_t offset, void *bytes, size_t size)
{
    ssize_t count = pread(file, bytes, size, (off_t)offset);
    return count < 0 ? errno : (size_t)count < size ? EIO : 0;
}

static int os_write(os_file file, size_t offset, const void *bytes, size_t size)
{
    ssize_t count = pwrite(file, bytes, size, (off_t)offset);
    return count < 0 ? errno : (size_t)count < size ? ENOSPC : 0;
}

static int os_size(os_file file, size_t *size)
{
    off_t end = lseek(file, 0, SEEK_END);
    *size = (size_t)end;
    return end < 0 ? errno : 0;
}

static void os_print(const char *line)
{
    ssize_t ignored = write(STDERR_FILENO, line, text_length(line));
    (void)ignored;
}

static void os_close(os_file file)
{
    close(file);
}

static int os_open(const char *path, os_file *file)
{
    *file = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    return error_of(*file);
}

static int os_remove(const char *path)
{
    return error_of(unlink(path));
}

static void os_make_folder(const char *path)
{
    mkdir(path, 0777);
}

static uint64_t os_identity(os_file file)
{
    struct stat status;
    return fstat(file, &status) == 0 ? status.st_ino : 0;
}

/* One lock on the whole file, until it is closed, covers all that a process does to it. */
static int os_lock(os_file file, size_t offset)
{
    (void)file, (void)offset;
#ifdef __wasi__
    return ENOTSUP;
#else
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    int error;
    while ((error = error_of(fcntl(file, F_SETLKW, &lock))) == EINTR)
        continue;
    return error;
#endif
}

#define os_try_lock(file, offset) 0
#define os_unlock(file, offset) ((void)0)
#define os_release_retired(path) ((void)0)

static const char *os_setting(const char *name)
{
#ifndef __wasi__
    if (getuid() != geteuid() || getgid() != getegid())
        return NULL;
#endif
    return getenv(name);
}

static int os_absolute_path(char *absolute, const char *path)
{
    if (path[0] == '/' || !getcwd(absolute, PATH_CAPACITY))
        return text_copy(absolute, PATH_CAPACITY, path);
    return text_append(absolute, PATH_CAPACITY, absolute[1] ? "/" : "") &&
           text_append(absolute, PATH_CAPACITY, path);
}

#ifdef __wasi__
/* The first argument if the program can see that file, or else its base name. */
static int os_module_path(char *path)
{
    size_t count = 0, size = 0;
    if (__wasi_args_sizes_get(&count, &size) != 0 || !count)
        return os_absolute_path(path, "program.wasm");
    uint8_t **arguments = malloc(count * sizeof *arguments + size);
    int is_known = arguments && __wasi_args_get(arguments, (uint8_t *)(arguments + count)) == 0;
    if (is_known) {
        const char *name = (const char *)arguments[0];
        is_known = os_absolute_path(path, access(name, F_OK) == 0 ? name : base_name(name));
    }
    free(arguments);
    return is_known;
}
#else
/* There is no portable way to learn more than the name, so the data goes to the current folder. */
static int os_module_path(char *path)
{
    extern char *__progname;
    return os_absolute_path(path, __progname);
}
#endif
