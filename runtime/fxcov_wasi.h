/* Files on WASI, by its own calls, because a program may define `open` or `write` for itself.
 * fxcov_linux.h gives the contracts. WASI's error numbers are those of its C library. */
#include <stdlib.h>
#include <wasi/api.h>
#include <wasi/libc-find-relpath.h>

#include "runtime/fxcov_errno.h"

#define PATH_CAPACITY 4096

typedef __wasi_fd_t os_file;

static int os_read(os_file file, size_t offset, void *bytes, size_t size)
{
    size_t count = 0;
    int error = __wasi_fd_pread(file, &(__wasi_iovec_t){bytes, size}, 1, offset, &count);
    return error ? error : count < size ? EIO : 0;
}

static int os_write(os_file file, size_t offset, const void *bytes, size_t size)
{
    size_t count = 0;
    int error = __wasi_fd_pwrite(file, &(__wasi_ciovec_t){bytes, size}, 1, offset, &count);
    return error ? error : count < size ? ENOSPC : 0;
}

static int os_size(os_file file, size_t *size)
{
    __wasi_filesize_t end = 0;
    int error = __wasi_fd_seek(file, 0, __WASI_WHENCE_END, &end);
    *size = (size_t)end;
    return error;
}

static void os_print(const char *line)
{
    size_t count;
    (void)__wasi_fd_write(2, &(__wasi_ciovec_t){(const uint8_t *)line, text_length(line)}, 1,
                          &count);
}

static void os_close(os_file file)
{
    (void)__wasi_fd_close(file);
}

/* Finds the folder that the host has opened for a path, and makes the path relative to it. */
static int locate(const char **path, os_file *folder)
{
    const char *prefix;
    int found = __wasilibc_find_abspath(*path, &prefix, path);
    *folder = (os_file)found;
    return found >= 0;
}

static int os_open(const char *path, os_file *file)
{
    os_file folder;
    if (!locate(&path, &folder))
        return ENOTCAPABLE;
    return __wasi_path_open(folder, __WASI_LOOKUPFLAGS_SYMLINK_FOLLOW, path, __WASI_OFLAGS_CREAT,
                            __WASI_RIGHTS_FD_READ | __WASI_RIGHTS_FD_WRITE | __WASI_RIGHTS_FD_SEEK |
                                __WASI_RIGHTS_FD_FILESTAT_GET,
                            0, 0, file);
}

static int os_remove(const char *path)
{
    os_file folder;
    return locate(&path, &folder) ? __wasi_path_unlink_file(folder, path) : ENOTCAPABLE;
}

static void os_make_folder(const char *path)
{
    os_file folder;
    if (locate(&path, &folder))
        (void)__wasi_path_create_directory(folder, path);
}

static uint64_t os_identity(os_file file)
{
    __wasi_filestat_t status;
    return __wasi_fd_filestat_get(file, &status) == 0 ? status.ino : 0;
}

static uint64_t os_nonce(void)
{
    uint64_t nonce = 0;
    (void)__wasi_random_get((uint8_t *)&nonce, sizeof nonce);
    return nonce;
}

#define os_lock(file, offset) ENOTSUP
#define os_setting(name) getenv(name)

/* A program starts in the root folder. */
static int os_absolute_path(char *absolute, const char *path)
{
    return text_copy(absolute, PATH_CAPACITY, path[0] == '/' ? "" : "/") &&
           text_append(absolute, PATH_CAPACITY, path);
}

static int is_visible(const char *path)
{
    os_file folder;
    __wasi_filestat_t status;
    return locate(&path, &folder) && __wasi_path_filestat_get(folder, 0, path, &status) == 0;
}

/* The first argument if the program can see that file, or else its base name. */
static int os_module_path(char *path)
{
    size_t count = 0, size = 0;
    if (__wasi_args_sizes_get(&count, &size) != 0 || !count)
        return os_absolute_path(path, "program.wasm");
    uint8_t **arguments = (uint8_t **)malloc(count * sizeof *arguments + size);
    int is_known = arguments && __wasi_args_get(arguments, (uint8_t *)(arguments + count)) == 0;
    if (is_known) {
        const char *name = (const char *)arguments[0];
        is_known = os_absolute_path(path, is_visible(name) ? name : base_name(name));
    }
    free((void *)arguments);
    return is_known;
}
