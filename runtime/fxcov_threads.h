/* Which thread counts in which slab. Nothing runs when a thread ends: a later thread finds that out
 * and takes over its slab. So a thread counts up to its last instruction, and an unloaded library
 * leaves no destructor behind. There is no lock here for a fork or a signal to catch held. */

#ifdef __TINYC__
/* tcc has no atomics, but it neither reorders nor caches accesses, and x86 keeps their order. */
#define LOAD(place) (*(place))
#define STORE(place, value) (*(place) = (value))
static int REPLACE(int32_t *place, int32_t old, int32_t new)
{
    int32_t seen = old;
    __asm__ volatile("lock; cmpxchgl %2, (%1)" : "+a"(seen) : "r"(place), "r"(new) : "memory");
    return seen == old;
}
#else
#define LOAD(place) __atomic_load_n(place, __ATOMIC_ACQUIRE)
#define STORE(place, value) __atomic_store_n(place, value, __ATOMIC_RELEASE)
#define REPLACE(place, old, new) __sync_bool_compare_and_swap(place, old, new)
#endif

/* With more threads than this at once, the rest share a slab. */
#define CLAIM_LIMIT 16384
/* Bounds the system calls that a new thread spends on looking for a slab to reuse. */
#define SEARCH_LIMIT 64

/* Owners other than threads, whose ids are positive. */
enum {
    OWNER_CHANGING = 0,
    OWNER_NONE = -1,
    OWNER_PROCESS = -2
};

enum backing {
    BACKED_BY_FILE,
    BACKED_BY_MEMORY, /* written at exit, if at all */
    BORROWED          /* the slab is another claim's or another process's */
};

/* A slab that this module has mapped. __fxcov_enter reads `slab`, `owner` and `anchor`. */
struct claim {
    struct fxcov_slab *slab;
    int32_t owner;
    int32_t process;  /* a child made by vfork or a raw clone sees claims that are not its own */
    uintptr_t anchor; /* an address that no two living threads have in common, or 0 */
    uint64_t file_identity;
    size_t offset;
    enum backing backing;
};

enum stage {
    NOT_STARTED,
    STARTING,
    STARTED
};

static struct {
    int32_t stage;
    int32_t has_failed; /* nothing will be written */
    int32_t count;
    uint32_t search_start;
    struct claim *of_process;
} claims HOT;

/* The first is there from the start, for others to borrow. */
static struct claim all_claims[CLAIM_LIMIT];

/* The last slab that this module locked, if that was in the same file. With many threads, a search
 * that began at the first slab each time would take cubic time. */
static size_t search_start_in(uint64_t file_identity)
{
    for (int32_t i = LOAD(&claims.count) - 1; i >= SEARCH_LIMIT && file_identity; i--) {
        const struct claim *claim = &all_claims[i];
        if (LOAD(&claim->owner) != OWNER_CHANGING && claim->backing == BACKED_BY_FILE)
            return claim->file_identity == file_identity ? claim->offset : 0;
    }
    return 0;
}

/* Gives a claim a slab of its own, at the address of the one that it has, if any. Returns whether
 * it did; if not, the file has an error. */
static int back_claim(struct claim *claim, struct data_file *file, int is_starting)
{
    if (file->error)
        return 0;
    claim->file_identity = os_identity(file->handle);
    claim->offset = lock_slab(file, search_start_in(claim->file_identity), is_starting);
    label_slab(file, claim->offset);
    if (file->error)
        return 0;
    struct fxcov_slab *slab =
        file->is_locked ? os_map(file->handle, claim->offset, slab_bytes(), claim->slab) : NULL;
    claim->backing = slab ? BACKED_BY_FILE : BACKED_BY_MEMORY;
    if (!slab)
        slab = os_allocate(slab_bytes(), claim->slab);
    if (!slab) {
        file->error = MEMORY_EXHAUSTED;
        return 0;
    }
    claim->slab = slab;
    return 1;
}

static void make_first_claim(void)
{
    struct claim *first = all_claims;
    first->process = os_process_id();
    struct data_file file;
    file.is_open = file.is_locked = 0;
    file.error = choose_output();
    if (!file.error)
        open_data(&file, 1);
    claims.has_failed = !back_claim(first, &file, 1);
    close_data(&file);
    if (claims.has_failed) {
        report_error(file.error);
        first->slab = os_allocate(slab_bytes(), NULL);
        first->backing = BACKED_BY_MEMORY;
    }
    first->owner = OWNER_NONE;
    claims.count = 1;
}

/* Finds the units and the file, once. Returns whether there are any units. */
static int start_module(void)
{
    if (LOAD(&claims.stage) != STARTED) {
        os_interruptions saved;
        os_hold_interruptions(&saved);
        if (REPLACE(&claims.stage, NOT_STARTED, STARTING)) {
            survey_units();
            if (build.unit_count)
                make_first_claim();
            STORE(&claims.stage, STARTED);
        }
        while (LOAD(&claims.stage) != STARTED)
            os_yield();
        os_allow_interruptions(&saved);
    }
    return build.unit_count != 0;
}

/* Completes a claim whose owner is OWNER_CHANGING. */
static struct claim *assign(struct claim *claim, int32_t owner, uintptr_t anchor)
{
    /* The process increments atomically, and other counters than threads do, so it loses none. */
    if (claim->backing == BORROWED && claim->slab && owner > 0)
        claim->slab->chunk.flags |= FXCOV_SHARED;
    claim->anchor = anchor;
    STORE(&claim->owner, owner);
    return claim;
}

/* The thread's own claim, or else one that is known to be free without asking the system. */
static struct claim *take_known_claim(int32_t process, int32_t owner, uintptr_t anchor)
{
    struct claim *end = all_claims + LOAD(&claims.count);
    for (struct claim *claim = all_claims; claim < end; claim++)
        if (LOAD(&claim->owner) == owner && claim->process == process && claim->anchor == anchor)
            return claim;
    for (struct claim *claim = all_claims; claim < end; claim++) {
        int32_t last = LOAD(&claim->owner);
        int is_free = last == OWNER_NONE || (last > 0 && claim->anchor == anchor);
        if (is_free && claim->process == process && REPLACE(&claim->owner, last, OWNER_CHANGING))
            return assign(claim, owner, anchor);
    }
    return NULL;
}

static struct claim *take_abandoned_claim(int32_t process, int32_t owner, uintptr_t anchor)
{
    uint32_t count = (uint32_t)LOAD(&claims.count);
    uint32_t index = LOAD(&claims.search_start);
    struct claim *found = NULL;
    for (uint32_t tried = 0; !found && tried < count && tried < SEARCH_LIMIT; tried++) {
        index = index + 1 < count ? index + 1 : 0;
        struct claim *claim = &all_claims[index];
        int32_t last = LOAD(&claim->owner);
        if (last <= 0 || claim->process != process || !os_thread_has_ended(process, last) ||
            !REPLACE(&claim->owner, last, OWNER_CHANGING))
            continue;
        /* A new thread with the same id may have taken the claim for its own in the meantime. */
        if (os_thread_has_ended(process, last))
            found = assign(claim, owner, anchor);
        else
            STORE(&claim->owner, last);
    }
    STORE(&claims.search_start, index);
    return found;
}

static struct claim *add_claim(int32_t process, int32_t owner, uintptr_t anchor)
{
    int32_t index;
    do {
        index = LOAD(&claims.count);
        if (index == CLAIM_LIMIT) {
            if (all_claims->slab)
                all_claims->slab->chunk.flags |= FXCOV_SHARED;
            return all_claims;
        }
    } while (!REPLACE(&claims.count, index, index + 1));

    struct claim *claim = &all_claims[index];
    claim->process = process;
    os_interruptions saved;
    os_hold_interruptions(&saved);
    struct data_file file;
    file.is_open = file.is_locked = 0;
    if (!claims.has_failed)
        open_data(&file, 0);
    if (claims.has_failed || !back_claim(claim, &file, 0)) {
        claim->slab = all_claims->slab;
        claim->backing = BORROWED;
    }
    assign(claim, owner,
           anchor); /* under the file's lock, so that no change of context misses it */
    close_data(&file);
    os_allow_interruptions(&saved);
    return claim;
}

/* The claim of a thread, or of the process as a whole. Its slab is NULL if memory has run out. */
static struct claim *claim_for(int32_t owner, uintptr_t anchor)
{
    if (!start_module())
        return all_claims;
    int32_t process = os_process_id();
    struct claim *claim = take_known_claim(process, owner, anchor);
    if (!claim)
        claim = take_abandoned_claim(process, owner, anchor);
    return claim ? claim : add_claim(process, owner, anchor);
}

uint64_t *__fxcov_process(struct __fxcov_unit *unit)
{
    struct claim *claim = LOAD(&claims.of_process);
    if (!claim) {
        claim = claim_for(OWNER_PROCESS, 0);
        STORE(&claims.of_process, claim);
    }
    return counters_in(claim->slab, unit);
}

/* Brings the file up to date with the slabs that are only in memory. Then, unless `context` is
 * NULL, makes that the context of all slabs. */
static void settle_claims(const char *context)
{
    struct data_file file;
    open_data(&file, 0);
    uint64_t identity = file.error ? 0 : os_identity(file.handle);
    struct claim *end = all_claims + LOAD(&claims.count);
    size_t slab = 0;
    for (struct claim *claim = all_claims; claim < end && !file.error; claim++) {
        if (claim->backing != BACKED_BY_MEMORY)
            continue;
        if (!slab) {
            slab = lock_slab(&file, 0, 0);
            label_slab(&file, slab);
        }
        deposit(&file, slab, claim->slab);
    }
    if (context) {
        copy_context(output.context, context);
        for (struct claim *claim = all_claims; claim < end && !file.error; claim++)
            if (claim->slab && claim->backing == BACKED_BY_FILE && claim->file_identity == identity)
                label_slab(&file, claim->offset);
    }
    close_data(&file);
    if (file.error)
        report_error(file.error);
}

static void change_context(const char *name)
{
    if (!start_module() || claims.has_failed)
        return;
    os_interruptions saved;
    os_hold_interruptions(&saved);
    settle_claims(name ? name : "");
    os_allow_interruptions(&saved);
}

/* For when the module is unloaded or the program exits. Threads may go on counting. */
static void stop_module(void)
{
    int32_t process = os_process_id();
    int has_unwritten_counts = 0;
    for (struct claim *claim = all_claims; claim < all_claims + LOAD(&claims.count); claim++)
        has_unwritten_counts |= claim->backing == BACKED_BY_MEMORY && claim->process == process;
    if (has_unwritten_counts && !claims.has_failed) {
        os_interruptions saved;
        os_hold_interruptions(&saved);
        settle_claims(NULL);
        os_allow_interruptions(&saved);
    }
}
