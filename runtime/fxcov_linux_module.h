/* The life of a program or library on Linux: loading, forking, changing context and unloading. */
#ifdef __TINYC__
#define __int128_t long /* in a structure of <link.h> that is of no concern here */
#endif
#include <link.h>

/* In a forked child, gives a claim a new slab at the old address, which stack frames have cached.
 */
static void renew_claim(struct claim *claim)
{
    struct data_file file;
    open_data(&file, 0);
    if (!back_claim(claim, &file, 0)) {
        if (claim->backing == BACKED_BY_MEMORY)
            os_allocate(slab_bytes(), claim->slab); /* the parent will write those counts */
        else
            claim->backing = BORROWED;
    }
    close_data(&file);
}

/* The child keeps the first claim, the process's and its one thread's. Plain memory takes the place
 * of the other slabs, whose locks it would otherwise keep. */
static void after_fork_in_child(void)
{
    if (claims.has_failed)
        return;
    os_interruptions saved;
    os_hold_interruptions(&saved);
    uintptr_t anchor = thread_anchor();
    int32_t process = os_process_id(), count = claims.count;
    claims.count = 0;
    for (int32_t i = 0; i < count; i++) {
        struct claim *claim = &all_claims[i];
        int32_t owner = OWNER_NONE;
        if (claim->owner == OWNER_PROCESS)
            owner = OWNER_PROCESS;
        else if (claim->owner > 0 && claim->anchor == anchor)
            owner = os_thread_id();
        int has_own_slab = claim->slab && (i == 0 || claim->backing != BORROWED);
        claim->owner = OWNER_CHANGING;
        claim->process = process;
        if (owner != OWNER_NONE || i == 0) {
            if (has_own_slab)
                renew_claim(claim);
            assign(claim, owner, owner > 0 ? anchor : 0);
            claims.count = i + 1;
        } else {
            if (has_own_slab)
                os_allocate(slab_bytes(), claim->slab);
            claim->slab = NULL;
            claim->backing = BORROWED;
        }
    }
    os_allow_interruptions(&saved);
}

#ifdef __GLIBC__
/* What pthread_atfork calls. Older versions keep that function in libpthread. */
extern int __register_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void),
                             void *module) FROM_LIBC;
extern void *__dso_handle HIDDEN __attribute((weak));

static void watch_forks(void)
{
    __typeof__(__register_atfork) *volatile watch = __register_atfork;
    /* Without the handle, dlclose would leave the handler registered. */
    if (watch && (is_main_program() || &__dso_handle))
        watch(NULL, NULL, after_fork_in_child, is_main_program() ? NULL : &__dso_handle);
}
#else
extern int pthread_atfork(void (*prepare)(void), void (*parent)(void),
                          void (*child)(void)) FROM_LIBC;

static void watch_forks(void)
{
    __typeof__(pthread_atfork) *volatile watch = pthread_atfork;
    if (watch)
        watch(NULL, NULL, after_fork_in_child);
}
#endif

/* A module's peers find its record by an ELF note that holds the distance to it. */
#define PEER_NOTE_NAME "fxcov"
struct peer_note {
    ElfW(Nhdr) header;
    char name[8];
    int32_t distance;
};

#ifndef __TINYC__ /* whose linker makes no segment of notes */
__asm__(".pushsection .note.fxcov, \"a\", %note\n"
        ".balign 4\n"
        ".long 6, 4, 1\n"
        ".asciz \"" PEER_NOTE_NAME "\"\n"
        ".balign 4\n"
        ".long __fxcov_peer - .\n"
        ".popsection\n");
#endif

static const struct peer *peer_in_notes(uintptr_t start, size_t size)
{
    for (size_t done = 0; done + sizeof(struct peer_note) <= size;) {
        const struct peer_note *note = (const struct peer_note *)(start + done);
        if (note->header.n_namesz == sizeof PEER_NOTE_NAME && note->header.n_type == 1 &&
            text_equal(note->name, PEER_NOTE_NAME))
            return (const void *)((const char *)&note->distance + note->distance);
        done += sizeof note->header + round_up(note->header.n_namesz, 4) +
                round_up(note->header.n_descsz, 4);
    }
    return NULL;
}

static int visit_module(struct dl_phdr_info *module, size_t size, void *visit)
{
    (void)size;
    for (int i = 0; i < module->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &module->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE && segment->p_align <= 4)
            visit_peer(peer_in_notes(module->dlpi_addr + segment->p_vaddr, segment->p_memsz),
                       *(const enum visit *)visit);
    }
    return 0;
}

#if !__STDC_HOSTED__
#pragma weak dl_iterate_phdr
#endif

static void visit_peers(enum visit visit)
{
    __typeof__(dl_iterate_phdr) *volatile iterate = dl_iterate_phdr;
    if (iterate)
        iterate(visit_module, &visit);
}

/* Starts early, before the program can change its folder, its environment or its privileges. */
static FIRST_AND_LAST(constructor) void load_module(void)
{
    if (start_module()) {
        prepare_thread_lookup();
        watch_forks();
    }
    join_peers(is_main_program());
}

static FIRST_AND_LAST(destructor) void unload_module(void)
{
    leave_peers();
    stop_module();
    if (is_main_program())
        return;
    int32_t process = os_process_id();
    for (struct claim *claim = all_claims; claim < all_claims + LOAD(&claims.count); claim++)
        if (claim->slab && claim->backing == BACKED_BY_FILE && claim->process == process)
            claim->slab->chunk.flags |= FXCOV_RETIRED;
}
