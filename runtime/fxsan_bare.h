/* Part of fxsan.c: systems with one module and one thread, such as newlib and WASI. */
#define EXPORT
#define MODULE_PLACEMENT
#define compare_and_swap(place, old, new) (*(place) = (new), 1)

static struct __fxsan_frame *top;
static int must_fail;

static struct __fxsan_frame *top_frame(void)
{
    return top;
}

static void set_top_frame(struct __fxsan_frame *frame)
{
    top = frame;
}

static void consider_other_modules(struct search *search)
{
    (void)search;
}

static const char *options_text(void)
{
    return getenv("FXSAN_OPTIONS");
}

static void print_backtrace(void)
{
}

static void fail_at_exit(void)
{
    must_fail = 1;
}

/* The lowest priority runs last. */
__attribute__((destructor(101))) static void change_status(void)
{
    if (must_fail) {
        fflush(NULL);
        _Exit(EXIT_FAILURE);
    }
}
