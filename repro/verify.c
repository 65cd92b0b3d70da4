/* Builds twice, in copies of the tree that differ in all that should not matter, and compares. */
#include "repro/verify.h"

#include "common/error.h"
#include "common/folders.h"
#include "common/paths.h"
#include "repro/diff.h"
#include "repro/manifest.h"
#include "repro/tree.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* What can differ between two builds, besides the time. A set of them is a mask of bits. */
typedef enum {
    FACTOR_FOLDER,
    FACTOR_TIME_ZONE,
    FACTOR_LOCALE,
    FACTOR_UMASK,
    FACTOR_FILE_TIMES,
    FACTOR_TEMPORARY_FOLDER,
    FACTOR_COUNT,
} Factor;
#define ALL_FACTORS ((1U << FACTOR_COUNT) - 1)

static const char *const factor_names[FACTOR_COUNT] = {
    "build folder", "time zone", "locale", "umask", "file times", "temporary folder"};

/* 26 hours apart, so that the local date always differs. */
static const char *const time_zones[] = {"WEST+12", "EAST-14"};
static const char *const tree_names[] = {"a", "second-copy-of-the-tree"};
static const char *const temporary_names[] = {"t", "second-temporary-folder"};
static const mode_t umasks[] = {022, 002};
static const time_t file_ages[] = {0, 90061}; /* a day, an hour, a minute and a second */

/* The coarsest clock that a build may record is that of a ZIP file. */
static constexpr int SECONDS_BETWEEN_BUILDS = 2;

typedef struct {
    const FxVerifyRequest *request;
    char *tree;
    char *scratch;
    GPtrArray *outputs; /* FxVerifiedOutput */
    guint build_count;
    gint64 last_build_end;
} Verifier;

static volatile sig_atomic_t is_interrupted;

static void note_interrupt([[maybe_unused]] int number)
{
    is_interrupted = true;
}

static guint choice(guint varied, Factor factor)
{
    return varied >> factor & 1;
}

/* One that sorts and formats differently from C, if any is installed. */
static const char *other_locale()
{
    static const char *const names[] = {"de_DE.UTF-8", "fr_FR.UTF-8", "en_GB.UTF-8", "en_US.UTF-8"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        locale_t locale = newlocale(LC_ALL_MASK, names[i], nullptr);
        if (locale) {
            freelocale(locale);
            return names[i];
        }
    }
    return "C.UTF-8";
}

static char **make_environment(const Verifier *verifier, guint varied, const char *folder,
                               const char *temporary)
{
    const char *root = g_getenv("FXCC_ROOT");
    const char *inner_root = root ? fx_path_inside(root, verifier->tree) : nullptr;
    g_autofree char *copied_root =
        inner_root ? g_build_filename(folder, inner_root, nullptr) : nullptr;
    const char *const settings[][2] = {
        {"PWD", folder},
        {"TMPDIR", temporary},
        {"TZ", time_zones[choice(varied, FACTOR_TIME_ZONE)]},
        {"LC_ALL", choice(varied, FACTOR_LOCALE) ? other_locale() : "C"},
        {"FXCC_ROOT", copied_root},
        {"CCACHE_DISABLE", "1"}, /* it would hand the first build's objects to the second */
    };
    char **environment = g_get_environ();
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        if (settings[i][1])
            environment = g_environ_setenv(environment, settings[i][0], settings[i][1], true);
    return environment;
}

static void prepare_child(gpointer mask)
{
    umask(*(const mode_t *)mask);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

static bool run_command(const Verifier *verifier, guint varied, const char *folder,
                        const char *temporary, GError **error)
{
    char **command = verifier->request->command;
    g_auto(GStrv) environment = make_environment(verifier, varied, folder, temporary);
    mode_t mask = umasks[choice(varied, FACTOR_UMASK)];
    int status = 0;
    if (!is_interrupted &&
        g_spawn_sync(folder, command, environment, G_SPAWN_SEARCH_PATH, prepare_child, &mask,
                     nullptr, nullptr, &status, error) &&
        g_spawn_check_wait_status(status, error))
        return true;
    g_prefix_error(error, "build %u (%s) failed: ", verifier->build_count, command[0]);
    return error && *error ? false : fx_fail(error, "interrupted");
}

static const char *output_path(const Verifier *verifier, guint index)
{
    return ((const FxVerifiedOutput *)verifier->outputs->pdata[index])->path;
}

/* An output that came with the copy would pass for one that was built. */
static bool remove_old_output(const char *folder, const char *output, GError **error)
{
    g_autofree char *path = g_build_filename(folder, output, nullptr);
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *real_parent = realpath(parent, nullptr);
    if (real_parent && !fx_path_inside(real_parent, folder))
        return fx_fail(error, "%s: a symbolic link leads it out of the working folder", output);
    g_autofree char *real = realpath(path, nullptr);
    if (real && fx_path_inside(real, folder))
        unlink(real);
    unlink(path);
    return true;
}

static void wait_for_clock(const Verifier *verifier)
{
    gint64 next_second = verifier->last_build_end / G_USEC_PER_SEC + SECONDS_BETWEEN_BUILDS;
    /* time() lags the precise clock by up to a tick. */
    gint64 delay = next_second * G_USEC_PER_SEC + 20000 - g_get_real_time();
    if (delay > 0)
        g_usleep((gulong)delay);
}

/* Builds in a new copy, which it then moves aside, so that a later build can have the same path.
 * Returns where it is. */
static char *build(Verifier *verifier, guint varied, GError **error)
{
    const char *scratch = verifier->scratch;
    g_autofree char *folder =
        g_build_filename(scratch, tree_names[choice(varied, FACTOR_FOLDER)], nullptr);
    g_autofree char *temporary = g_build_filename(
        scratch, temporary_names[choice(varied, FACTOR_TEMPORARY_FOLDER)], nullptr);
    FxTreeCopy copy = {verifier->tree, folder, scratch, umasks[choice(varied, FACTOR_UMASK)],
                       file_ages[choice(varied, FACTOR_FILE_TIMES)]};
    if (!fx_tree_copy(&copy, error))
        return nullptr;
    for (guint i = 0; i < verifier->outputs->len; i++)
        if (!remove_old_output(folder, output_path(verifier, i), error))
            return nullptr;
    mkdir(temporary, 0700);

    verifier->build_count++;
    wait_for_clock(verifier);
    if (!run_command(verifier, varied, folder, temporary, error))
        return nullptr;
    verifier->last_build_end = g_get_real_time();

    g_autofree char *result = g_strdup_printf("%s/build-%u", scratch, verifier->build_count);
    if (rename(folder, result) != 0) {
        fx_fail(error, "%s: cannot rename: %s", folder, g_strerror(errno));
        return nullptr;
    }
    for (guint i = 0; i < verifier->outputs->len; i++) {
        g_autofree char *path = g_build_filename(result, output_path(verifier, i), nullptr);
        if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
            fx_fail(error,
                    "%s: the build did not make it; --output is relative to the working "
                    "folder",
                    output_path(verifier, i));
            return nullptr;
        }
    }
    return g_steal_pointer(&result);
}

static bool compare_output(const Verifier *verifier, FxVerifiedOutput *output, const char *first,
                           const char *second, GError **error)
{
    g_autofree char *a = g_build_filename(first, output->path, nullptr);
    g_autofree char *b = g_build_filename(second, output->path, nullptr);
    output->sha256[0] = fx_sha256_of_file(a, error);
    output->sha256[1] = output->sha256[0] ? fx_sha256_of_file(b, error) : nullptr;
    if (output->sha256[1])
        output->findings = fx_diff(a, b, verifier->request->ignore_signature, error);
    return output->findings != nullptr;
}

static bool is_unexplained(const FxFindings *findings)
{
    return fx_findings_first(findings) == FX_CAUSE_CONTENT;
}

/* Builds once more, and sets `*differs` if that too gives an unexplained difference. */
static bool try_factors(Verifier *verifier, guint varied, const char *first, bool *differs,
                        GError **error)
{
    g_autofree char *trial = build(verifier, varied, error);
    *differs = false;
    for (guint i = 0; trial && i < verifier->outputs->len; i++) {
        g_autofree char *a = g_build_filename(first, output_path(verifier, i), nullptr);
        g_autofree char *b = g_build_filename(trial, output_path(verifier, i), nullptr);
        g_autoptr(FxFindings) findings = fx_diff(a, b, verifier->request->ignore_signature, error);
        if (!findings)
            return false;
        *differs |= is_unexplained(findings);
    }
    if (trial)
        fx_folder_remove(trial);
    return trial != nullptr;
}

/* The clock cannot be held still, so if it matters nothing else can be told apart. */
static bool find_culprits(Verifier *verifier, const char *first, GPtrArray *culprits,
                          GError **error)
{
    bool differs = false;
    g_printerr("fxrepro: the builds differ; varying one thing at a time to find out why\n");
    if (!try_factors(verifier, 0, first, &differs, error))
        return false;
    if (differs) {
        g_ptr_array_add(culprits, (gpointer) "the time, or randomness");
        return true;
    }
    for (Factor factor = 0; factor < FACTOR_COUNT; factor++) {
        /* The trial above showed that the time does not matter, so none needs to pass. */
        verifier->last_build_end = 0;
        if (!try_factors(verifier, 1U << factor, first, &differs, error))
            return false;
        if (differs)
            g_ptr_array_add(culprits, (gpointer)factor_names[factor]);
    }
    return true;
}

static bool build_and_compare(Verifier *verifier, FxVerdict *verdict, GError **error)
{
    g_autofree char *first = build(verifier, 0, error);
    g_autofree char *second = first ? build(verifier, ALL_FACTORS, error) : nullptr;
    if (!second)
        return false;
    bool needs_search = false;
    for (guint i = 0; i < verdict->outputs->len; i++) {
        FxVerifiedOutput *output = verdict->outputs->pdata[i];
        if (!compare_output(verifier, output, first, second, error))
            return false;
        needs_search |= is_unexplained(output->findings);
    }
    return !needs_search || find_culprits(verifier, first, verdict->culprits, error);
}

static void free_output(gpointer data)
{
    FxVerifiedOutput *output = data;
    g_free(output->path);
    g_free(output->sha256[0]);
    g_free(output->sha256[1]);
    g_clear_pointer(&output->findings, fx_findings_free);
    g_free(output);
}

void fx_verdict_free(FxVerdict *verdict)
{
    g_ptr_array_unref(verdict->outputs);
    g_ptr_array_unref(verdict->culprits);
    g_free(verdict->folder);
    g_free(verdict);
}

static bool add_outputs(GPtrArray *outputs, char **paths, GError **error)
{
    g_autofree char *tree = g_get_current_dir();
    for (; *paths; paths++) {
        g_autofree char *absolute = g_canonicalize_filename(*paths, tree);
        const char *relative = fx_path_inside(absolute, tree);
        if (!relative || relative[0] == '\0')
            return fx_fail(error,
                           "%s: an output must lie in the working folder, which is what "
                           "gets copied",
                           *paths);
        FxVerifiedOutput *output = g_new0(FxVerifiedOutput, 1);
        output->path = g_strdup(relative);
        g_ptr_array_add(outputs, output);
    }
    return true;
}

FxVerdict *fx_verify(const FxVerifyRequest *request, GError **error)
{
    g_autoptr(FxVerdict) verdict = g_new0(FxVerdict, 1);
    verdict->outputs = g_ptr_array_new_with_free_func(free_output);
    verdict->culprits = g_ptr_array_new();
    if (!add_outputs(verdict->outputs, request->outputs, error))
        return nullptr;
    g_autofree char *made = g_dir_make_tmp("fxrepro-XXXXXX", error);
    if (!made)
        return nullptr;
    g_autofree char *scratch = realpath(made, nullptr);
    g_autofree char *tree = realpath(".", nullptr);

    /* Ctrl-C ends the build; this process stays to remove the copies. */
    signal(SIGINT, note_interrupt);
    Verifier verifier = {request, tree, scratch, verdict->outputs, 0, 0};
    bool succeeded = tree && scratch
                         ? build_and_compare(&verifier, verdict, error)
                         : fx_fail(error, "cannot find the working or temporary folder");
    signal(SIGINT, SIG_DFL);

    if (!request->keep)
        fx_folder_remove(made);
    else if (!succeeded)
        g_printerr("fxrepro: the copies are kept in %s\n", made);
    verdict->folder = request->keep ? g_steal_pointer(&made) : nullptr;
    return succeeded ? g_steal_pointer(&verdict) : nullptr;
}
