/* Runs one command of the tables, and measures it. */
#include "test/bench/shell.h"

#include "common/error.h"

#include <errno.h>
#include <sys/resource.h>
#include <sys/wait.h>

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / G_USEC_PER_SEC;
}

bool shell_run(const Site *site, const char *command, Cost *cost, GError **error)
{
    if (!command)
        return true;
    g_autofree char *script = g_strconcat("exec >stdout 2>stderr;", command, nullptr);
    const char *const argv[] = {"/bin/sh", "-ec", script, nullptr};
    g_auto(GStrv) environment = g_get_environ();
    environment = g_environ_setenv(environment, "CC", site->compiler, true);
    environment = g_environ_setenv(environment, "CFLAGS", site->flags, true);

    GPid child;
    int status;
    struct rusage usage;
    gint64 started = g_get_monotonic_time();
    if (!g_spawn_async(site->folder, (char **)argv, environment, G_SPAWN_DO_NOT_REAP_CHILD, nullptr,
                       nullptr, &child, error))
        return false;
    if (wait4(child, &status, 0, &usage) < 0)
        return fx_fail(error, "cannot wait for `%s`: %s", command, g_strerror(errno));
    if (cost)
        *cost = (Cost){(double)(g_get_monotonic_time() - started) / G_USEC_PER_SEC,
                       seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime),
                       (double)usage.ru_maxrss / 1024};
    return status == 0 || fx_fail(error, "`%s` failed with CC='%s': see %s/stderr", command,
                                  site->compiler, site->folder);
}

char *digest_file(const char *path, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, error);
    if (!file)
        return nullptr;
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    return g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes);
}
