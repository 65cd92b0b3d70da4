/* perf-meter: runs one command under caps, and prints what its whole process tree cost.
 *
 *     perf-meter SECONDS BYTES COMMAND...   prints   OUTCOME SECONDS BYTES
 *
 * The seconds are CPU time, plus the time during which every process was asleep. Waiting for a
 * core or a disk is left out, so the load on the machine is too. The bytes are the peak resident
 * size of the largest process. This is a program of its own because a child inherits its parent's
 * peak, and the search has libclang in memory. */
#include "test/perfsearch/measure.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define SAMPLE_SECONDS 0.005
#define MAX_OUTPUT_BYTES (1L << 30)

/* Fields of /proc/PID/stat, counted from the state. See proc(5). */
static constexpr int STAT_STATE = 0;
static constexpr int STAT_FIRST_TIME = 11;
static constexpr int STAT_LAST_TIME = 14;
static constexpr int STAT_RESIDENT_PAGES = 21;

/* The descendants of this process at one moment. */
typedef struct {
    double seconds;
    double bytes;
    bool awake;
    int signal; /* sent to each of them, unless 0 */
} Sample;

/* Splits the text of a file in /proc after its last ')'. A process that has gone has no words. */
static GStrv read_words(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, nullptr);
    g_autofree char *text = nullptr;
    if (!g_file_get_contents(path, &text, nullptr, nullptr))
        return g_new0(char *, 1);
    char *name_end = strrchr(text, ')');
    return g_strsplit(g_strstrip(name_end ? name_end + 1 : text), " ", -1);
}

static void sample_thread(Sample *sample, const char *folder, const char *process)
{
    g_auto(GStrv) thread = read_words(folder, "stat");
    sample->awake |= !thread[STAT_STATE] || thread[STAT_STATE][0] != 'S';
    g_autofree char *name = g_path_get_basename(folder);
    if (!g_str_equal(name, process))
        return;
    g_autofree char *process_folder = g_build_filename("/proc", process, nullptr);
    g_auto(GStrv) fields = read_words(process_folder, "stat");
    if (g_strv_length(fields) <= STAT_RESIDENT_PAGES)
        return;
    for (int i = STAT_FIRST_TIME; i <= STAT_LAST_TIME; i++)
        sample->seconds += g_ascii_strtod(fields[i], nullptr) / (double)sysconf(_SC_CLK_TCK);
    sample->bytes += g_ascii_strtod(fields[STAT_RESIDENT_PAGES], nullptr) * getpagesize();
}

/* Adds the descendants of `process` to the sample, and the process too if `included`. */
static void sample_tree(Sample *sample, const char *process, bool included)
{
    g_autofree char *tasks = g_build_filename("/proc", process, "task", nullptr);
    g_autoptr(GDir) threads = g_dir_open(tasks, 0, nullptr);
    sample->awake |= !threads;
    for (const char *thread; threads && (thread = g_dir_read_name(threads));) {
        g_autofree char *folder = g_build_filename(tasks, thread, nullptr);
        if (included)
            sample_thread(sample, folder, process);
        g_auto(GStrv) children = read_words(folder, "children");
        for (char **child = children; *child; child++) {
            sample_tree(sample, *child, true);
            kill((pid_t)g_ascii_strtoll(*child, nullptr, 10), sample->signal);
        }
    }
}

static double reaped_seconds()
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / G_USEC_PER_SEC;
}

static pid_t start(char **command, const sigset_t *blocked)
{
    pid_t child = fork();
    if (child != 0)
        return child;
    sigprocmask(SIG_UNBLOCK, blocked, nullptr);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){MAX_OUTPUT_BYTES, MAX_OUTPUT_BYTES});
    dup2(STDERR_FILENO, STDOUT_FILENO);
    execvp(command[0], command);
    fprintf(stderr, "%s: %s\n", command[0], g_strerror(errno));
    _exit(127);
}

/* Waits until `child` ends, a cap is passed or a signal other than SIGCHLD arrives. */
static Outcome watch(pid_t child, const sigset_t *signals, double max_seconds, double max_bytes,
                     double *asleep)
{
    const struct timespec interval = {.tv_nsec = (long)(SAMPLE_SECONDS * 1e9)};
    bool was_awake = true;
    for (;;) {
        int received = sigtimedwait(signals, nullptr, &interval);
        int status;
        if (received > 0 && received != SIGCHLD)
            return OUTCOME_REJECTED;
        if (waitpid(child, &status, WNOHANG) == child)
            return status == 0 ? OUTCOME_COMPILED : OUTCOME_REJECTED;
        Sample sample = {};
        sample_tree(&sample, "self", false);
        /* A sample is not atomic: one alone can miss a process that is handing over to another. */
        if (!sample.awake && !was_awake)
            *asleep += SAMPLE_SECONDS;
        was_awake = sample.awake;
        if (sample.seconds + *asleep > max_seconds || sample.bytes > max_bytes)
            return OUTCOME_CAPPED;
    }
}

/* Orphans come to this process, so ending its descendants until none is left ends them all. */
static void end_descendants()
{
    do
        sample_tree(&(Sample){.signal = SIGKILL}, "self", false);
    while (wait(nullptr) > 0);
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        fputs("usage: perf-meter SECONDS BYTES COMMAND...\n", stderr);
        return 1;
    }
    if (access("/proc/thread-self/children", R_OK) != 0) {
        perror("perf-meter: cannot follow processes through /proc/thread-self/children");
        return 1;
    }
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, nullptr);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_PDEATHSIG, SIGTERM);

    pid_t child = start(argv + 3, &signals);
    if (child < 0) {
        perror("perf-meter: fork");
        return 1;
    }
    double asleep = 0;
    Outcome outcome = watch(child, &signals, g_ascii_strtod(argv[1], nullptr),
                            g_ascii_strtod(argv[2], nullptr), &asleep);
    end_descendants();
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    printf("%d %f %ld\n", (int)outcome, reaped_seconds() + asleep, usage.ru_maxrss * 1024);
    return 0;
}
