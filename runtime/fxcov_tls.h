/* How a thread finds its counters where the compiler's thread-local storage is all there is. */

#ifdef __TINYC__
/* tcc has none, so the code that it compiles calls __fxcov_process alone. */
static uintptr_t thread_anchor(void)
{
    return 0;
}
#else
static __thread struct fxcov_slab *thread_slab;

static uintptr_t thread_anchor(void)
{
    return (uintptr_t)&thread_slab;
}

static __attribute((noinline)) uint64_t *attach_thread(const struct __fxcov_unit *unit)
{
    thread_slab = claim_for(os_thread_id(), thread_anchor())->slab;
    return counters_in(thread_slab, unit);
}

uint64_t *__fxcov_thread(struct __fxcov_unit *unit)
{
    struct fxcov_slab *slab = thread_slab;
    return slab ? counters_in(slab, unit) : attach_thread(unit);
}
#endif

static void prepare_thread_lookup(void)
{
}
