/* Starts and waits for children. Signals are blocked and taken with sigwait, so there is no handler
 * and no window in which a child is running but unknown. */
#include "driver/process.h"

#include "common/error.h"
#include "common/folders.h"
#include "driver/files.h"
#include "driver/response.h"
#include "driver/words.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define NO_CHILD (-1)
#define NO_PIPE (-1)
#define LOG_FLAGS (O_WRONLY | O_CREAT | O_TRUNC)
static constexpr int LOG_MODE = 0600;

/* A process has one signal mask and one set of children, so this state is global. */
static struct {
    GHashTable *children; /* Null until signals are held */
    sigset_t held;
    sigset_t original_mask;
    char *scratch;
    char *unfinished;
} state;

static void hold_signals()
{
    static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGALRM};
    if (state.children)
        return;
    state.children = g_hash_table_new(nullptr, nullptr);
    sigemptyset(&state.held);
    for (gsize i = 0; i < G_N_ELEMENTS(fatal); i++) {
        struct sigaction action;
        if (sigaction(fatal[i], nullptr, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&state.held, fatal[i]);
    }
    /* If the caller left SIGCHLD ignored, children would vanish with their status. */
    signal(SIGCHLD, SIG_DFL);
    sigaddset(&state.held, SIGCHLD);
    sigprocmask(SIG_BLOCK, &state.held, &state.original_mask);
}

int fx_process_finish(FxStatus status)
{
    if (state.scratch)
        fx_folder_remove(state.scratch);
    g_clear_pointer(&state.scratch, g_free);
    if (state.children)
        sigprocmask(SIG_SETMASK, &state.original_mask, nullptr);
    if (status >= 0)
        return status;
    /* The core of a compiler that crashed is worth more than ours. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(-status, SIG_DFL);
    raise(-status);
    return 128 - status;
}

static G_NORETURN void die_of(int signal_number)
{
    g_autoptr(GList) children = g_hash_table_get_keys(state.children);
    for (GList *child = children; child; child = child->next)
        kill(GPOINTER_TO_INT(child->data), signal_number);
    for (GList *child = children; child; child = child->next)
        waitpid(GPOINTER_TO_INT(child->data), nullptr, 0);
    if (state.unfinished)
        fx_remove_output(state.unfinished);
    _exit(fx_process_finish(-signal_number));
}

void fx_process_set_unfinished(const char *path)
{
    g_free(state.unfinished);
    state.unfinished = g_strdup(path);
}

char *fx_scratch_path(const char *name, GError **error)
{
    /* As the compilers do, look further if $TMPDIR is of no use. */
    const char *const parents[] = {g_get_tmp_dir(), "/tmp", "/var/tmp", "."};
    hold_signals();
    for (gsize i = 0; !state.scratch && i < G_N_ELEMENTS(parents); i++) {
        g_autofree char *parent = g_canonicalize_filename(parents[i], nullptr);
        g_autofree char *folder = g_build_filename(parent, "fxcc-XXXXXX", nullptr);
        if (g_mkdtemp(folder))
            state.scratch = g_steal_pointer(&folder);
    }
    if (state.scratch)
        return g_build_filename(state.scratch, name, nullptr);
    fx_fail(error, "%s: cannot make a temporary folder: %s; set TMPDIR", parents[0],
            g_strerror(errno));
    return nullptr;
}

/* A command that is too long for the system, with its options moved to a response file. */
static GPtrArray *shorten(const GPtrArray *command)
{
    static guint count;
    g_autofree char *name = g_strdup_printf("%u.rsp", count++);
    g_autofree char *path = fx_scratch_path(name, nullptr);
    char *const *words = (char *const *)command->pdata;
    g_autoptr(GPtrArray) shorter = fx_words_new();
    do
        fx_words_add(shorter, *words++, nullptr);
    while (*words && **words != '-' && shorter->len < 4);
    g_autofree char *text = fx_response_format(words);
    if (!path || !g_file_set_contents(path, text, -1, nullptr))
        return nullptr;
    g_ptr_array_add(shorter, g_strconcat("@", path, nullptr));
    return g_steal_pointer(&shorter);
}

static int spawn(pid_t *child, const GPtrArray *command, const posix_spawn_file_actions_t *actions)
{
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &state.original_mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    char *const *words = (char *const *)command->pdata;
    int failure = posix_spawnp(child, words[0], actions, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    return failure;
}

static void report_not_run(const GPtrArray *command, int cause)
{
    fprintf(stderr, "fxcc: error: cannot run %s: %s\n", (char *)command->pdata[0],
            g_strerror(cause));
}

/* Other descriptors stay open in the child: make's jobserver needs them. */
static pid_t start(const GPtrArray *command, FxStreams streams, int pipe_end, int pipe_stream)
{
    hold_signals();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (pipe_end != NO_PIPE)
        posix_spawn_file_actions_adddup2(&actions, pipe_end, pipe_stream);
    if (streams.input)
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, streams.input, O_RDONLY, 0);
    if (streams.output)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, streams.output, LOG_FLAGS,
                                         LOG_MODE);
    if (streams.errors)
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, streams.errors, LOG_FLAGS,
                                         LOG_MODE);
    pid_t child = NO_CHILD;
    int failure = spawn(&child, command, &actions);
    g_autoptr(GPtrArray) shorter = failure == E2BIG ? shorten(command) : nullptr;
    if (shorter)
        failure = spawn(&child, shorter, &actions);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) {
        report_not_run(command, failure);
        return NO_CHILD;
    }
    g_hash_table_add(state.children, GINT_TO_POINTER(child));
    return child;
}

pid_t fx_process_start(const GPtrArray *command, FxStreams streams)
{
    return start(command, streams, NO_PIPE, 0);
}

static bool open_pipe(int ends[2], const GPtrArray *command)
{
    hold_signals();
    if (pipe2(ends, O_CLOEXEC) != 0) {
        report_not_run(command, errno);
        return false;
    }
    /* With room for a whole unit, the writer need not wait for the reader to start up. */
    fcntl(ends[1], F_SETPIPE_SZ, 1 << 20);
    return true;
}

void fx_process_start_pipe(const GPtrArray *writer, FxStreams writer_streams,
                           const GPtrArray *reader, FxStreams reader_streams, pid_t children[2])
{
    int ends[2];
    children[0] = children[1] = NO_CHILD;
    if (!open_pipe(ends, writer))
        return;
    children[1] = start(reader, reader_streams, ends[0], STDIN_FILENO);
    children[0] = start(writer, writer_streams, ends[1], STDOUT_FILENO);
    close(ends[0]);
    close(ends[1]);
}

pid_t fx_process_start_fed(const GPtrArray *command, FxStreams streams, const char *opening,
                           int *feed)
{
    int ends[2];
    if (!open_pipe(ends, command))
        return NO_CHILD;
    *feed = ends[1];
    fx_process_feed(*feed, opening, strlen(opening));
    pid_t child = start(command, streams, ends[0], STDIN_FILENO);
    close(ends[0]);
    return child;
}

void fx_process_feed(int feed, const char *bytes, gsize size)
{
    for (gssize written; size > 0 && (written = write(feed, bytes, size)) > 0;) {
        bytes += written;
        size -= (gsize)written;
    }
    /* The SIGPIPE of a failed write is no reason to end. */
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    if (size > 0)
        sigtimedwait(&broken_pipe, nullptr, &(struct timespec){0, 0});
}

/* Takes one held signal, and dies of it unless it tells of a child. */
static bool take_signal(const struct timespec *timeout)
{
    int signal_number = sigtimedwait(&state.held, nullptr, timeout);
    if (signal_number > 0 && signal_number != SIGCHLD)
        die_of(signal_number);
    return signal_number > 0;
}

FxStatus fx_process_wait(pid_t child)
{
    if (child == NO_CHILD)
        return FX_STATUS_NOT_RUN;
    int status = 0;
    while (waitpid(child, &status, WNOHANG) == 0)
        take_signal(nullptr);
    g_hash_table_remove(state.children, GINT_TO_POINTER(child));
    /* Ctrl-C reaches the child too, whose death must not be taken for a crash. */
    while (take_signal(&(struct timespec){0, 0}))
        continue;
    return WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status);
}

FxStatus fx_process_run(const GPtrArray *command, FxStreams streams)
{
    return fx_process_wait(fx_process_start(command, streams));
}

FxStatus fx_process_hand_over(const GPtrArray *command)
{
    if (!state.children)
        execvp(command->pdata[0], (char *const *)command->pdata);
    return fx_process_run(command, (FxStreams){});
}
