/* Files, locks, mappings and threads on Linux. These are raw system calls, because a program may
 * define its own `open` or `mmap`, and because they must work in a signal handler. A function that
 * returns an int gives 0 or an error number, unless it answers a question. */
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "runtime/fxcov_errno.h"

#define PATH_CAPACITY 4096

#if defined(__x86_64__) && defined(__LP64__) && !defined(__TINYC__)
static long system_call(long number, long a, long b, long c, long d, long e, long f)
{
    register long r10 __asm__("r10") = d;
    register long r8 __asm__("r8") = e;
    register long r9 __asm__("r9") = f;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    return number;
}
#elif defined(__aarch64__) && !defined(__TINYC__)
static long system_call(long number, long a, long b, long c, long d, long e, long f)
{
    register long x8 __asm__("x8") = number;
    register long x0 __asm__("x0") = a;
    register long x1 __asm__("x1") = b;
    register long x2 __asm__("x2") = c;
    register long x3 __asm__("x3") = d;
    register long x4 __asm__("x4") = e;
    register long x5 __asm__("x5") = f;
    __asm__ volatile("svc 0"
                     : "+r"(x0)
                     : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5)
                     : "memory");
    return x0;
}
#else
static long system_call(long number, long a, long b, long c, long d, long e, long f)
{
    int saved = errno;
    long result = syscall(number, a, b, c, d, e, f);
    if (result == -1)
        result = -errno;
    errno = saved;
    return result;
}
#endif

#define CALL_PADDED(number, a, b, c, d, e, f, ...)                                                 \
    system_call(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))
#define CALL(...) CALL_PADDED(__VA_ARGS__, 0, 0, 0, 0, 0, 0, 0)

#ifdef SYS_fcntl64
#define FCNTL_CALL SYS_fcntl64
#else
#define FCNTL_CALL SYS_fcntl
#endif

static int error_of(long result)
{
    return result < 0 && result > -4096 ? (int)-result : 0;
}

/* The C library, where there is one. The runtime is freestanding when the link leaves it out. */
#if __STDC_HOSTED__
#define FROM_LIBC
#else
#define FROM_LIBC __attribute((weak))
#endif
#ifdef __GLIBC__
#define getauxval __getauxval
#endif
extern unsigned long getauxval(unsigned long type) FROM_LIBC;

/* Called through a pointer, as lazy binding would use registers that __fxcov_enter does not save.
 */
static unsigned long auxiliary_value(unsigned long type)
{
    unsigned long (*volatile get)(unsigned long) = getauxval;
    return get ? get(type) : 0;
}

static int is_privileged(void)
{
    if (auxiliary_value(AT_PAGESZ))
        return auxiliary_value(AT_SECURE) != 0;
    return CALL(SYS_getuid) != CALL(SYS_geteuid) || CALL(SYS_getgid) != CALL(SYS_getegid);
}

static size_t os_page_size(void)
{
#if defined(__x86_64__) || defined(__i386__)
    return 4096;
#else
    size_t size = auxiliary_value(AT_PAGESZ);
    return size ? size : 65536;
#endif
}

/* A signal mask as the kernel takes it. */
typedef struct {
    unsigned long words[_NSIG / 8 / sizeof(long)];
} os_interruptions;

/* Keeps signal handlers, which may be instrumented, from running in this thread. */
static void os_hold_interruptions(os_interruptions *saved)
{
    os_interruptions all;
    for (size_t i = 0; i < sizeof all.words / sizeof *all.words; i++)
        all.words[i] = ~0UL;
    CALL(SYS_rt_sigprocmask, SIG_BLOCK, &all, saved, sizeof all);
}

static void os_allow_interruptions(const os_interruptions *saved)
{
    CALL(SYS_rt_sigprocmask, SIG_SETMASK, saved, 0, sizeof *saved);
}

static void discard_signal(int number)
{
    static const uint64_t no_wait[2];
    os_interruptions set = {{1UL << (number - 1)}};
    CALL(SYS_rt_sigtimedwait, &set, 0, no_wait, sizeof set);
}

typedef int os_file;

/* Repeats a read or a write until it is whole. Interruptions are held, so the signal that a failed
 * write raises can be taken back before the program sees it. */
static int transfer(long call, os_file file, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        long count = CALL(call, file, (const char *)bytes + done, size - done);
        if (count == -EFBIG || count == -EPIPE)
            discard_signal(count == -EFBIG ? SIGXFSZ : SIGPIPE);
        if (count <= 0)
            return count ? error_of(count) : EIO;
        done += (size_t)count;
    }
    return 0;
}

static int os_read(os_file file, size_t offset, void *bytes, size_t size)
{
    int error = error_of(CALL(SYS_lseek, file, offset, SEEK_SET));
    return error ? error : transfer(SYS_read, file, bytes, size);
}

static int os_write(os_file file, size_t offset, const void *bytes, size_t size)
{
    int error = error_of(CALL(SYS_lseek, file, offset, SEEK_SET));
    return error ? error : transfer(SYS_write, file, bytes, size);
}

static int os_size(os_file file, size_t *size)
{
    long end = CALL(SYS_lseek, file, 0, SEEK_END);
    *size = (size_t)end;
    return error_of(end);
}

static void os_print(const char *line)
{
    transfer(SYS_write, STDERR_FILENO, line, text_length(line));
}

static void os_close(os_file file)
{
    CALL(SYS_close, file);
}

/* Opens a file for reading and writing, and creates it if it is missing. */
static int os_open(const char *path, os_file *file)
{
    int guarded = is_privileged();
    long opened = CALL(SYS_openat, AT_FDCWD, path,
                       O_RDWR | O_CREAT | O_CLOEXEC | O_NOCTTY | (guarded ? O_NOFOLLOW : 0),
                       guarded ? 0644 : 0666);
    if (opened >= 0 && opened <= STDERR_FILENO) {
        /* Another thread may be printing to a standard stream that is closed. */
        long moved = CALL(FCNTL_CALL, opened, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        os_close((os_file)opened);
        opened = moved;
    }
    *file = (os_file)opened;
    return error_of(opened);
}

static int os_remove(const char *path)
{
    return error_of(CALL(SYS_unlinkat, AT_FDCWD, path, 0));
}

static void os_make_folder(const char *path)
{
    CALL(SYS_mkdirat, AT_FDCWD, path, 0777);
}

/* Tells a file from another that has taken its name, and from a copy; 0 if that is not known. */
static uint64_t os_identity(os_file file)
{
#ifdef SYS_statx
    enum {
        WANT_INODE_AND_BIRTH = 0x900,
        INODE_WORD = 4,
        BIRTH_WORD = 10 /* seconds, and then nanoseconds */
    };
    uint64_t status[32];
    if (CALL(SYS_statx, file, "", AT_EMPTY_PATH, WANT_INODE_AND_BIRTH, status) != 0)
        return 0;
    /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the kernel has filled it in */
    return hash_with(hash_with(status[INODE_WORD], status[BIRTH_WORD]), status[BIRTH_WORD + 1]);
#else
    return 0;
#endif
}

/* A number that no other call gives, on any machine. */
static uint64_t os_nonce(void)
{
    enum {
        NEVER_WAIT = 1
    };
    uint64_t nonce = (uintptr_t)&nonce;
    CALL(SYS_getrandom, &nonce, sizeof nonce, NEVER_WAIT);
    return nonce;
}

/* A lock belongs to the open file description. So it tells threads apart, lasts after `close` for
 * as long as a mapping does, and dies with the process. */
static int set_lock(os_file file, short type, size_t offset)
{
    struct flock lock = {
        .l_type = type, .l_whence = SEEK_SET, .l_start = (off_t)offset, .l_len = 1};
    return error_of(CALL(FCNTL_CALL, file, F_OFD_SETLK, &lock));
}

static int os_try_lock(os_file file, size_t offset)
{
    return set_lock(file, F_WRLCK, offset);
}

/* Not F_OFD_SETLKW, for during that call Valgrind runs no other thread, such as the holder. */
static int os_lock(os_file file, size_t offset)
{
    long pause[2] = {0, 16000}; /* seconds and nanoseconds */
    int error;
    while ((error = os_try_lock(file, offset)) == EAGAIN) {
        CALL(SYS_nanosleep, pause);
        pause[1] *= pause[1] < 10000000 ? 2 : 1;
    }
    return error;
}

static void os_unlock(os_file file, size_t offset)
{
    set_lock(file, F_UNLCK, offset);
}

static void *map_pages(void *address, size_t size, int flags, os_file file, size_t offset)
{
    flags |= address ? MAP_FIXED : 0;
#if defined(__s390__)
    long arguments[] = {(long)address, (long)size, PROT_READ | PROT_WRITE,
                        flags,         file,       (long)offset};
    long mapped = CALL(SYS_mmap, arguments);
#elif defined(SYS_mmap2)
    long mapped =
        CALL(SYS_mmap2, address, size, PROT_READ | PROT_WRITE, flags, file, offset / 4096);
#else
    long mapped = CALL(SYS_mmap, address, size, PROT_READ | PROT_WRITE, flags, file, offset);
#endif
    return error_of(mapped) ? NULL : (void *)mapped;
}

/* Maps part of a file, in place of what is at `address` unless that is NULL. The file's locks last
 * as long as the mapping. Returns NULL on failure. */
static void *os_map(os_file file, size_t offset, size_t size, void *address)
{
    return map_pages(address, size, MAP_SHARED, file, offset);
}

/* The same for zeroed memory. */
static void *os_allocate(size_t size, void *address)
{
    return map_pages(address, size, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static int32_t os_process_id(void)
{
    return (int32_t)CALL(SYS_getpid);
}

static int32_t os_thread_id(void)
{
    return (int32_t)CALL(SYS_gettid);
}

static int os_thread_has_ended(int32_t process, int32_t thread)
{
    return CALL(SYS_tgkill, process, thread, 0) == -ESRCH;
}

static void os_yield(void)
{
    CALL(SYS_sched_yield);
}
