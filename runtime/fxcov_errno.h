/* Words for the errors that writing a file can meet. strerror is not for signal handlers. */
#include <errno.h>

static const char *os_error_text(int error)
{
    static const struct {
        int error;
        char text[28];
    } texts[] = {
        {EACCES, "permission denied"},
        {EPERM, "operation not permitted"},
#ifdef ENOTCAPABLE
        {ENOTCAPABLE, "no folder is open to it"},
#endif
        {EROFS, "read-only file system"},
        {ENOSPC, "no space left on device"},
        {EDQUOT, "disk quota exceeded"},
        {EFBIG, "file size limit exceeded"},
        {ENOENT, "no such folder"},
        {ENOTDIR, "not a folder"},
        {EISDIR, "it is a folder"},
        {EMFILE, "too many open files"},
        {ENFILE, "too many open files"},
        {ENAMETOOLONG, "name too long"},
        {ENOMEM, "out of memory"},
        {ELOOP, "it is a symbolic link"},
    };
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        if (texts[i].error == error)
            return texts[i].text;
    return "input/output error";
}
