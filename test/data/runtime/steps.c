/* Takes the steps that its arguments name, in order: `steps threads=4 laps=10`. */
#define _GNU_SOURCE
#include "take_steps.h"

#include <errno.h>
#include <fcntl.h>
#include <fxcov.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef LOADS
#include <dlfcn.h>
static void *library;
static void (*work)(long);
#else
void work(long laps);
#endif

static long each = 1000000;
static pthread_barrier_t barrier;
static pthread_key_t key;

static void *work_together(void *unused)
{
    work(0);
    pthread_barrier_wait(&barrier);
    errno = EDOM;
    work(each);
    if (errno != EDOM)
        abort();
    return unused;
}

static void *work_once(void *unused)
{
    work(1);
    return unused;
}

static void work_in_destructor(void *rounds)
{
    work(1);
    pthread_setspecific(key, (char *)rounds - 1);
}

static void *work_at_the_end(void *unused)
{
    pthread_setspecific(key, (void *)3);
    return unused;
}

static void work_in_handler(int signal)
{
    (void)signal;
    work(1);
}

static void *work_in_signal(void *unused)
{
    raise(SIGUSR1);
    return unused;
}

static void run_threads(long count, void *(*body)(void *), size_t stack)
{
    pthread_t *threads = calloc(count, sizeof *threads);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, (256 << 10) + stack);
    pthread_barrier_init(&barrier, NULL, count);
    for (long i = 0; i < count; i++)
        if (pthread_create(&threads[i], &attributes, body, NULL))
            abort();
    for (long i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    free(threads);
}

/* The parent and each child run two threads at once, after the fork. */
static void run_children(long count)
{
    int is_child = 0, status;
    while (count-- > 0 && !is_child)
        is_child = fork() == 0;
    work(each);
    run_threads(2, work_together, 0);
    if (is_child)
        _exit(0);
    while (wait(&status) > 0)
        if (status)
            abort();
}

static void show_state(void)
{
    sigset_t set;
    sigprocmask(SIG_BLOCK, NULL, &set);
    for (int i = 0; i < 64; i++)
        printf("%d%d", fcntl(i, F_GETFD), i ? sigismember(&set, i) : 0);
    puts("");
}

static void take_step(const char *step, const char *value)
{
    long number = atol(value);
    if (!strcmp(step, "laps")) {
        work(number);
    } else if (!strcmp(step, "each")) {
        each = number;
    } else if (!strcmp(step, "threads")) {
        run_threads(number, work_together, 0);
    } else if (!strcmp(step, "short-threads")) {
        while (number-- > 0) /* stacks of many sizes, which the C library cannot reuse */
            run_threads(1, work_once, (number % 97) << 16);
    } else if (!strcmp(step, "destructors")) {
        pthread_key_create(&key, work_in_destructor);
        run_threads(number, work_at_the_end, 0);
    } else if (!strcmp(step, "signals")) {
        signal(SIGUSR1, work_in_handler);
        run_threads(number, work_in_signal, 0);
    } else if (!strcmp(step, "children")) {
        run_children(number);
    } else if (!strcmp(step, "context")) {
        fxcov_set_context(value);
    } else if (!strcmp(step, "chdir")) {
        if (chdir(value))
            abort();
    } else if (!strcmp(step, "no-files")) {
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, 0});
    } else if (!strcmp(step, "system")) {
        if (system(value))
            abort();
    } else if (!strcmp(step, "state")) {
        show_state();
    } else if (!strcmp(step, "kill")) {
        raise(SIGKILL);
#ifdef LOADS
    } else if (!strcmp(step, "open")) {
        library = dlopen(value, RTLD_NOW);
        work = (void (*)(long))dlsym(library, "work");
    } else if (!strcmp(step, "close")) {
        dlclose(library);
#endif
    } else {
        abort();
    }
}
