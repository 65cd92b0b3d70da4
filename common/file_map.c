/* Brings a whole file into memory, by mapping it unless it is small. */
#include "common/file_map.h"

#include "common/error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Up to this size, reading a file costs less than mapping it. */
#define SMALL_FILE_SIZE ((off_t)128 * 1024)

/* Opening a pipe may block, and opening a device may act on it. Returns -1 on failure. */
static int open_regular(const char *path, struct stat *status, GError **error)
{
    bool exists = stat(path, status) == 0;
    int descriptor = exists && S_ISREG(status->st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (descriptor < 0)
        fx_fail(error, "%s",
                exists && !S_ISREG(status->st_mode) ? "not a regular file" : g_strerror(errno));
    return descriptor;
}

static GBytes *map_bytes(int descriptor, GError **error)
{
    g_autoptr(GMappedFile) mapping = g_mapped_file_new_from_fd(descriptor, false, error);
    return mapping ? g_mapped_file_get_bytes(mapping) : nullptr;
}

static GBytes *read_bytes(int descriptor, gsize size, GError **error)
{
    g_autofree char *bytes = g_malloc(size);
    ssize_t count = read(descriptor, bytes, size);
    if (count >= 0)
        return g_bytes_new_take(g_steal_pointer(&bytes), (gsize)count);
    fx_fail(error, "%s", g_strerror(errno));
    return nullptr;
}

GBytes *fx_file_map(const char *path, GError **error)
{
    struct stat status;
    int descriptor = open_regular(path, &status, error);
    if (descriptor < 0)
        return nullptr;
    GBytes *bytes = status.st_size <= SMALL_FILE_SIZE
                        ? read_bytes(descriptor, (gsize)status.st_size, error)
                        : map_bytes(descriptor, error);
    close(descriptor);
    return bytes;
}

GBytes *fx_file_map_locked(const char *path, GError **error)
{
    struct stat status;
    int descriptor = open_regular(path, &status, error);
    if (descriptor < 0)
        return nullptr;
    /* This kind of lock outlives close() for as long as the mapping does. */
    fcntl(descriptor, F_OFD_SETLKW, &(struct flock){.l_type = F_RDLCK, .l_len = 1});
    GBytes *bytes = map_bytes(descriptor, error);
    close(descriptor);
    return bytes;
}
