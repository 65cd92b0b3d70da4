/* A pool of child processes on GLib's main loop, with timeouts and retries. */
#include "test/runner/execute.h"

#include "common/error.h"
#include "common/folders.h"
#include "test/runner/log.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

/* As in Automake and Meson. The last line of output is then "DISPOSITION: REASON". */
static constexpr int SKIP_STATUS = 77;

typedef struct {
    const Options *options;
    Run *run;
    char *logs;
    GQueue waiting;      /* of Case */
    GPtrArray *attempts; /* those under way */
    guint finished;
    bool interrupted;
} Pool;

typedef struct {
    Pool *pool;
    Case *test;
    char *folder;
    char *log;
    GPid group;
    guint timer; /* 0 once it has fired */
    gint64 started;
} Attempt;

static double seconds_since(gint64 start)
{
    return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

static void attempt_free(gpointer data)
{
    Attempt *attempt = data;
    if (attempt->folder)
        fx_folder_remove(attempt->folder);
    g_free(attempt->folder);
    g_free(attempt->log);
    g_free(attempt);
}

static void show_progress(Pool *pool, const Case *test)
{
    bool terminal = isatty(STDERR_FILENO);
    guint count = pool->run->cases->len;
    pool->finished++;
    if (terminal)
        g_printerr("\r\033[K");
    if (pool->options->verbose || test->result == RESULT_FAILED || test->result == RESULT_FLAKY)
        g_printerr("[%u/%u] %-7s %s (%.2f s)\n", pool->finished, count, result_names[test->result],
                   test->name, test->duration);
    if (terminal && pool->finished < count)
        g_printerr("[%u/%u]", pool->finished, count);
}

static char *describe_failure(const Attempt *attempt, int status)
{
    g_autofree char *ending =
        !attempt->timer       ? g_strdup_printf("timed out after %u s", attempt->test->timeout)
        : WIFSIGNALED(status) ? g_strdup_printf("killed: %s", g_strsignal(WTERMSIG(status)))
                              : g_strdup_printf("exit status %d", WEXITSTATUS(status));
    g_autofree char *tail = log_tail(attempt->log);
    return g_strdup_printf("%s\n%slog: %s", ending, tail, attempt->log);
}

static void judge(const Attempt *attempt, int status)
{
    Case *test = attempt->test;
    bool skipped = WIFEXITED(status) && WEXITSTATUS(status) == SKIP_STATUS;
    /* A case that has failed once cannot hide that by skipping. */
    if (skipped && test->attempts == 1 && log_read_skip(attempt->log, test))
        return;
    if (status != 0) {
        g_autofree char *message = describe_failure(attempt, status);
        case_conclude(test, RESULT_FAILED, message);
    } else {
        case_conclude(test, test->attempts > 1 ? RESULT_FLAKY : RESULT_PASSED, test->message);
    }
}

static void on_attempt_exit(GPid group, int status, gpointer data)
{
    Attempt *attempt = data;
    Pool *pool = attempt->pool;
    Case *test = attempt->test;
    kill(-group, SIGKILL);
    if (attempt->timer)
        g_source_remove(attempt->timer);
    test->duration += seconds_since(attempt->started);
    judge(attempt, status);
    if (test->result == RESULT_FAILED && test->attempts <= (guint)pool->options->retries)
        g_queue_push_head(&pool->waiting, test);
    else if (!pool->interrupted)
        show_progress(pool, test);
    g_ptr_array_remove(pool->attempts, attempt);
}

static gboolean on_timeout(gpointer data)
{
    Attempt *attempt = data;
    attempt->timer = 0;
    kill(-attempt->group, SIGKILL);
    return G_SOURCE_REMOVE;
}

static gboolean on_interrupt(gpointer data)
{
    Pool *pool = data;
    pool->interrupted = true;
    for (guint i = 0; i < pool->attempts->len; i++)
        kill(-((Attempt *)pool->attempts->pdata[i])->group, SIGKILL);
    return G_SOURCE_CONTINUE;
}

/* Runs in the child. A shell starts background jobs with some signals ignored, and many tests
 * crash on purpose. */
static void isolate_child([[maybe_unused]] gpointer data)
{
    setpgid(0, 0);
    for (int number = 1; number < SIGRTMIN; number++)
        (void)signal(number, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

static bool spawn(Attempt *attempt, GError **error)
{
    const Case *test = attempt->test;
    g_auto(GStrv) inherited = g_get_environ();
    for (char **setting = test->environment; *setting; setting++) {
        g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
        inherited = g_environ_setenv(inherited, parts[0], parts[1], true);
    }
    int log = open(attempt->log, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (log < 0)
        return fx_fail(error, "cannot write %s: %s", attempt->log, g_strerror(errno));
    bool ok = g_spawn_async_with_fds(attempt->folder, test->command, inherited,
                                     G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, isolate_child,
                                     nullptr, &attempt->group, -1, log, log, error);
    close(log);
    return ok;
}

static void start(Pool *pool, Case *test)
{
    g_autoptr(GError) error = nullptr;
    Attempt *attempt = g_new0(Attempt, 1);
    test->attempts++;
    attempt->pool = pool;
    attempt->test = test;
    attempt->log = log_path(pool->logs, test);
    attempt->started = g_get_monotonic_time();
    attempt->folder = g_dir_make_tmp("fxtest-XXXXXX", &error);
    if (!attempt->folder || !spawn(attempt, &error)) {
        case_conclude(test, RESULT_FAILED, error->message);
        show_progress(pool, test);
        attempt_free(attempt);
        return;
    }
    g_ptr_array_add(pool->attempts, attempt);
    g_child_watch_add(attempt->group, on_attempt_exit, attempt);
    attempt->timer = g_timeout_add_seconds(test->timeout, on_timeout, attempt);
}

static void drain(Pool *pool)
{
    for (;;) {
        while (!pool->interrupted && pool->waiting.length &&
               pool->attempts->len < (guint)pool->options->jobs)
            start(pool, g_queue_pop_head(&pool->waiting));
        if (!pool->attempts->len)
            return;
        g_main_context_iteration(nullptr, true);
    }
}

bool execute_run(Run *run, const Options *options, GError **error)
{
    static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};
    g_autofree char *logs = log_make_folder(options->artifacts, error);
    if (!logs)
        return false;
    g_autoptr(GPtrArray) attempts = g_ptr_array_new_with_free_func(attempt_free);
    Pool pool = {.options = options, .run = run, .logs = logs, .attempts = attempts};
    for (guint i = 0; i < run->cases->len; i++) {
        Case *test = run->cases->pdata[i];
        if (test->disposition == DISPOSITION_EXECUTABLE)
            g_queue_push_tail(&pool.waiting, test);
        else
            show_progress(&pool, test);
    }

    for (gsize i = 0; i < G_N_ELEMENTS(interrupts); i++)
        g_unix_signal_add(interrupts[i], on_interrupt, &pool);
    gint64 started = g_get_monotonic_time();
    drain(&pool);
    run->duration = seconds_since(started);
    for (gsize i = 0; i < G_N_ELEMENTS(interrupts); i++)
        g_source_remove_by_user_data(&pool);
    g_queue_clear(&pool.waiting);
    return !pool.interrupted || fx_fail(error, "interrupted; the logs so far are in %s", logs);
}
