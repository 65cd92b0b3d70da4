/* Part of fxsan.c: Linux and other POSIX systems. */
#include <pthread.h>
#include <unistd.h>

#define EXPORT __attribute__((visibility("hidden")))
#define MODULE_PLACEMENT __attribute__((used))

#ifdef __TINYC__
/* tcc has neither thread-local variables nor atomic operations. */
static pthread_key_t top_key;
static pthread_once_t top_once = PTHREAD_ONCE_INIT;

static void create_top_key(void)
{
    pthread_key_create(&top_key, NULL);
}

static struct __fxsan_frame *top_frame(void)
{
    pthread_once(&top_once, create_top_key);
    return pthread_getspecific(top_key);
}

static void set_top_frame(struct __fxsan_frame *frame)
{
    pthread_setspecific(top_key, frame);
}

static int compare_and_swap(volatile void *place, void *old, void *new)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    int same = *(void *volatile *)place == old;
    if (same)
        *(void *volatile *)place = new;
    pthread_mutex_unlock(&lock);
    return same;
}
#else
#define compare_and_swap __sync_bool_compare_and_swap

static __thread struct __fxsan_frame *top;

static struct __fxsan_frame *top_frame(void)
{
    return top;
}

static void set_top_frame(struct __fxsan_frame *frame)
{
    top = frame;
}
#endif

#if defined __ELF__ && !defined __TINYC__
#include <link.h>

/* A module announces itself with a note, which the linker keeps and the loader maps. */
struct module_note {
    ElfW(Nhdr) header;
    char name[sizeof MODULE_TAG];
    int32_t distance; /* from here to the module's struct */
};
__asm__(".pushsection .note.fxsan, \"a\", %note\n"
        ".balign 4\n"
        ".long 8, 4, 1\n"
        ".asciz \"" MODULE_TAG "\"\n"
        ".long __fxsan_module - .\n"
        ".popsection");

static void consider_notes(struct search *search, const char *start, size_t size)
{
    for (size_t at = 0; at + sizeof(struct module_note) <= size;) {
        const struct module_note *note = (const void *)(start + at);
        if (note->header.n_namesz == sizeof MODULE_TAG &&
            memcmp(note->name, MODULE_TAG, sizeof MODULE_TAG) == 0)
            consider_module(search, (const void *)((intptr_t)&note->distance + note->distance));
        at += sizeof note->header + ((note->header.n_namesz + 3) & ~3U) +
              ((note->header.n_descsz + 3) & ~3U);
    }
}

static int consider_object(struct dl_phdr_info *object, size_t size, void *search)
{
    (void)size;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE)
            consider_notes(search, (const char *)(object->dlpi_addr + segment->p_vaddr),
                           segment->p_filesz);
    }
    return 0;
}

static void consider_other_modules(struct search *search)
{
    dl_iterate_phdr(consider_object, search);
}
#else
static void consider_other_modules(struct search *search)
{
    (void)search;
}
#endif

static const char *options_text(void)
{
    return getuid() == geteuid() && getgid() == getegid() ? getenv("FXSAN_OPTIONS") : NULL;
}

#ifdef __GLIBC__
#include <execinfo.h>

static void print_backtrace(void)
{
    void *addresses[64];
    int count = backtrace(addresses, sizeof addresses / sizeof *addresses);
    backtrace_symbols_fd(addresses, count, STDERR_FILENO);
}

int __cxa_atexit(void (*function)(void *), void *argument, void *library);

/* When an exit handler calls exit(), glibc runs the other handlers and takes the new status. With
 * exit() itself as the handler, no code of ours is needed, which dlclose() might have removed. */
static void fail_at_exit(void)
{
    __cxa_atexit((void (*)(void *))(void (*)(void))exit, (void *)EXIT_FAILURE, NULL);
}
#else
static pid_t failing_process;

static void print_backtrace(void)
{
}

static void fail_at_exit(void)
{
    failing_process = getpid();
}

/* The lowest priority runs last. */
__attribute__((destructor(101))) static void change_status(void)
{
    if (failing_process == getpid()) {
        fflush(NULL);
        _exit(EXIT_FAILURE);
    }
}
#endif
