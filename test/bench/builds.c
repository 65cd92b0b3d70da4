/* A build's folder holds a record of what it was made from. */
#include "test/bench/builds.h"

#include "common/error.h"
#include "common/folders.h"

#include <errno.h>
#include <string.h>

/* The first use of a compiler through fxcc compiles the runtime, which no later build pays for. */
#define WARM_UP "$CC $CFLAGS -o warm \"$DATA/bench/tiny.c\"; rm -f warm*"

/* Prints what identifies the tools in $CC, and the benchmark's own sources. */
#define IDENTIFY                                                                                   \
    "$CC --version; cat \"$DATA\"/bench/*; case $CC in fxcc*)"                                     \
    "cat \"$BUILD_ROOT\"/bin/fxcc \"$BUILD_ROOT\"/bin/fxcc-rewrite | cksum; esac"

static void build_free(gpointer data)
{
    Build *build = data;
    g_free(build->site.folder);
    g_clear_error(&build->error);
    g_free(build);
}

GHashTable *builds_new()
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, build_free);
}

Build *builds_get(GHashTable *builds, const Program *program, const char *compiler,
                  const char *flags)
{
    g_autofree char *name = g_strjoin(" ", program->name, compiler, flags, nullptr);
    g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-", '_');
    g_autofree char *folder = g_build_filename(g_getenv("TEST_CACHE"), "bench", name, nullptr);
    Build *build = g_hash_table_lookup(builds, folder);
    if (!build) {
        build = g_new(Build, 1);
        *build = (Build){.program = program, .site = {g_steal_pointer(&folder), compiler, flags}};
        g_hash_table_insert(builds, build->site.folder, build);
    }
    return build;
}

/* Returns a digest of all that the build depends on, or null with `error`. */
static char *fingerprint(const Build *build, GError **error)
{
    if (g_mkdir_with_parents(build->site.folder, 0777) != 0) {
        fx_fail(error, "cannot make %s: %s", build->site.folder, g_strerror(errno));
        return nullptr;
    }
    g_autofree char *output = g_build_filename(build->site.folder, "stdout", nullptr);
    g_autofree char *tools =
        shell_run(&build->site, IDENTIFY, nullptr, error) ? digest_file(output, error) : nullptr;
    if (!tools)
        return nullptr;
    g_autofree char *all =
        g_strjoin("\n", tools, build->program->build, build->program->prepare, nullptr);
    return g_compute_checksum_for_string(G_CHECKSUM_MD5, all, -1);
}

static char *record_path(const Build *build)
{
    return g_build_filename(build->site.folder, "fingerprint", nullptr);
}

bool build_afresh(const Build *build, Cost *cost, GError **error)
{
    fx_folder_remove(build->site.folder);
    g_autofree char *inputs = fingerprint(build, error);
    g_autofree char *path = record_path(build);
    return inputs && shell_run(&build->site, WARM_UP, nullptr, error) &&
           shell_run(&build->site, build->program->prepare, nullptr, error) &&
           shell_run(&build->site, build->program->build, cost, error) &&
           g_file_set_contents(path, inputs, -1, error);
}

static bool is_current(const Build *build)
{
    g_autofree char *path = record_path(build);
    g_autofree char *recorded = nullptr;
    if (!g_file_get_contents(path, &recorded, nullptr, nullptr))
        return false;
    g_autofree char *inputs = fingerprint(build, nullptr);
    return g_strcmp0(inputs, recorded) == 0;
}

static void make(gpointer data, [[maybe_unused]] gpointer unused)
{
    Build *build = data;
    if (build->error || is_current(build))
        return;
    g_printerr("building %s with %s %s\n", build->program->name, build->site.compiler,
               build->site.flags);
    build_afresh(build, nullptr, &build->error);
}

void builds_make(const GPtrArray *wanted, int jobs)
{
    GThreadPool *pool = g_thread_pool_new(make, nullptr, jobs, false, nullptr);
    for (guint i = 0; i < wanted->len; i++)
        g_thread_pool_push(pool, wanted->pdata[i], nullptr);
    g_thread_pool_free(pool, false, true);
}
