/* Files through the C library, for the Unix systems that have no part of their own.
 * fxcov_linux.h gives the contracts. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "runtime/fxcov_errno.h"

#define PATH_CAPACITY 4096

typedef int os_file;

static int error_of(long result)
{
    return result < 0 ? errno : 0;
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

static uint64_t os_nonce(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return hash_with(hash_with((uint64_t)now.tv_sec, (uint64_t)getpid()), (uint64_t)now.tv_nsec);
}

/* One lock on the whole file, until it is closed, covers all that a process does to it. */
static int os_lock(os_file file, size_t offset)
{
    (void)offset;
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    int error;
    while ((error = error_of(fcntl(file, F_SETLKW, &lock))) == EINTR)
        continue;
    return error;
}

static const char *os_setting(const char *name)
{
    return getuid() == geteuid() && getgid() == getegid() ? getenv(name) : NULL;
}

static int os_absolute_path(char *absolute, const char *path)
{
    if (path[0] == '/' || !getcwd(absolute, PATH_CAPACITY))
        return text_copy(absolute, PATH_CAPACITY, path);
    return text_append(absolute, PATH_CAPACITY, absolute[1] ? "/" : "") &&
           text_append(absolute, PATH_CAPACITY, path);
}

/* There is no portable way to learn more than the name, so the data goes to the current folder. */
static int os_module_path(char *path)
{
    extern char *__progname;
    return os_absolute_path(path, __progname);
}
