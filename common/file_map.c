/* Reads a file by mapping it into memory. */
#include "common/file_map.h"

#include "common/error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static GBytes *map_file(const char *path, gboolean locked, GError **error)
{
    /* Opening a pipe may block, and opening a device may act on it. */
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        fx_fail(error, "not a regular file");
        return NULL;
    }
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        fx_fail(error, "%s", g_strerror(errno));
        return NULL;
    }
    /* This kind of lock outlives close() for as long as the mapping does. */
    if (locked)
        fcntl(descriptor, F_OFD_SETLKW, &(struct flock){.l_type = F_RDLCK, .l_len = 1});
    g_autoptr(GMappedFile) mapping = g_mapped_file_new_from_fd(descriptor, FALSE, error);
    close(descriptor);
    return mapping ? g_mapped_file_get_bytes(mapping) : NULL;
}

GBytes *fx_file_map(const char *path, GError **error)
{
    return map_file(path, FALSE, error);
}

GBytes *fx_file_map_locked(const char *path, GError **error)
{
    return map_file(path, TRUE, error);
}
