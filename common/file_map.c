/* Reads a file by mapping it into memory. */
#include "common/file_map.h"

#include "common/error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

GBytes *fx_file_map(const char *path, GError **error)
{
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) {
        fx_fail(error, "%s", g_strerror(errno));
        return NULL;
    }
    g_autoptr(GMappedFile) mapping = NULL;
    struct stat status;
    if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode))
        mapping = g_mapped_file_new_from_fd(descriptor, FALSE, error);
    else
        fx_fail(error, "not a regular file");
    close(descriptor);
    return mapping ? g_mapped_file_get_bytes(mapping) : NULL;
}
