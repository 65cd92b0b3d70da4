/* The life of a module that adds its counts to the file when it exits or changes context. */
#ifndef __wasi__
#include <pthread.h>
#endif

/* Nothing is mapped, so slabs need no more alignment than other chunks. */
static size_t os_page_size(void)
{
    return FXCOV_ALIGNMENT;
}

#define os_try_lock(file, offset) 0
#define os_unlock(file, offset) ((void)0)
#define os_release_retired(path) ((void)0)

#include "runtime/fxcov_file.h"
#include "runtime/fxcov_slabs.h"

static int output_error;

static void write_counts(void)
{
    if (!build.unit_count)
        return;
    int saved = errno;
    struct data_file file = {.error = output_error};
    if (!file.error)
        open_data(&file, 1);
    if (!file.error) {
        size_t slab = lock_slab(&file, 0, 0);
        label_slab(&file, slab);
        deposit(&file, slab, NULL);
    }
    close_data(&file);
    if (file.error)
        report_error(file.error);
    errno = saved;
}

void __fxcov_set_context(const char *name)
{
    write_counts();
    copy_context(output.context, name);
}

#ifndef __wasi__
/* The parent will write what was counted before the fork. */
static void forget_counts(void)
{
    FOR_EACH_UNIT (entry)
        for (size_t i = 0; i < counter_bytes(*entry) / sizeof(uint64_t); i++)
            counters_in(NULL, *entry)[i] = 0;
}
#endif

static FIRST_AND_LAST(constructor) void load_module(void)
{
    int saved = errno;
    survey_units();
    output_error = choose_output();
#ifndef __wasi__
    pthread_atfork(NULL, NULL, forget_counts);
#endif
    errno = saved;
}

static FIRST_AND_LAST(destructor) void unload_module(void)
{
    write_counts();
}
