/* Gets the changes from git or from a patch file, and lays them over the report. */
#include "covreport/diff.h"

#include "common/error.h"
#include "common/folders.h"
#include "common/paths.h"
#include "common/text_file.h"
#include "covreport/source.h"

#include <string.h>

/* Runs git in `folder` and returns what it printed. */
static char *run_git(const char *folder, const char *const *arguments, GError **error)
{
    g_autofree char *output = nullptr;
    g_autofree char *complaint = nullptr;
    int status = 0;
    if (!g_spawn_sync(folder, (char **)arguments, nullptr, G_SPAWN_SEARCH_PATH, nullptr, nullptr,
                      &output, &complaint, &status, error))
        return nullptr;
    if (g_spawn_check_wait_status(status, nullptr))
        return g_steal_pointer(&output);
    fx_fail(error, "git says: %s", g_strdelimit(g_strchomp(complaint), "\n", ' '));
    return nullptr;
}

/* A source that git does not know yet is new from its first line to its last. */
static bool add_untracked(GPtrArray *changes, const char *top, GError **error)
{
    const char *arguments[] = {"git", "ls-files", "--others", "--exclude-standard", nullptr};
    g_autofree char *listing = run_git(top, arguments, error);
    if (!listing)
        return false;
    g_auto(GStrv) names = g_strsplit(listing, "\n", -1);
    for (char **name = names; *name && **name; name++) {
        FxChange *change = fx_change_new();
        FxEdit whole = {.sides = {[FX_NEW] = {1, G_MAXINT32}}};
        change->paths[FX_NEW] = fx_patch_parse_path(*name);
        g_array_append_val(change->edits, whole);
        g_ptr_array_add(changes, change);
    }
    return true;
}

/* The work tree against the commit where it parted from `revision`, as a pull request shows it.
 * The options undo any configuration that would change the output. */
static GPtrArray *ask_git(const char *revision, const char *top, GError **error)
{
    bool is_range = strstr(revision, "..") != nullptr;
    const char *arguments[] = {"git",
                               "diff",
                               "--no-color",
                               "--no-ext-diff",
                               "--no-textconv",
                               "--no-prefix",
                               "--unified=0",
                               "--find-renames",
                               "--submodule=diff",
                               is_range ? "--patch" : "--merge-base",
                               "--end-of-options",
                               revision,
                               "--",
                               nullptr};
    g_autofree char *patch = run_git(top, arguments, error);
    g_autoptr(GPtrArray) changes = patch ? fx_patch_parse(patch, error) : nullptr;
    if (!changes || (!is_range && !add_untracked(changes, top, error)))
        return nullptr;
    for (guint i = 0; i < changes->len; i++)
        ((FxChange *)changes->pdata[i])->is_of_work_tree = !is_range;
    return g_steal_pointer(&changes);
}

/* Finds a patch's file as `patch -pN` would, for the lowest N that fits. A file that is gone is
 * taken to have one folder too many, as in a/src/gone.c. */
static char *find_patched(const char *path, const char *const *bases)
{
    bool has_prefix = g_str_has_prefix(path, "a/") || g_str_has_prefix(path, "b/");
    const char *unprefixed = has_prefix ? path + strlen("a/") : path;
    for (const char *tail = path; tail;
         tail = strchr(tail, '/') ? strchr(tail, '/') + 1 : nullptr) {
        for (const char *const *base = bases; *base; base++) {
            g_autofree char *guess = fx_path_resolve(tail, *base);
            if (g_file_test(guess, G_FILE_TEST_IS_REGULAR))
                return g_steal_pointer(&guess);
        }
    }
    return fx_path_resolve(unprefixed, bases[0]);
}

static GPtrArray *read_patch(const char *spec, GError **error)
{
    g_autofree char *text = fx_text_file_read(spec, error);
    if (!text)
        return nullptr;
    GPtrArray *changes = fx_patch_parse(text, error);
    g_prefix_error(error, "line ");
    return changes;
}

GPtrArray *fx_diff_load(const char *spec, const char *root, GError **error)
{
    g_autofree char *top = fx_git_top_level(root);
    bool is_patch = g_str_equal(spec, "-") || (g_file_test(spec, G_FILE_TEST_EXISTS) &&
                                               !g_file_test(spec, G_FILE_TEST_IS_DIR));
    GPtrArray *changes = nullptr;
    if (is_patch)
        changes = read_patch(spec, error);
    else if (top)
        changes = ask_git(spec, top, error);
    else
        fx_fail(error, "no such patch file, and %s is not in a git repository", root);
    if (!changes) {
        g_prefix_error(error, "--diff %s: ", spec);
        return nullptr;
    }

    const char *bases[] = {root, ".", top, nullptr};
    for (guint i = 0; i < changes->len; i++) {
        char **paths = ((FxChange *)changes->pdata[i])->paths;
        for (FxSide side = FX_OLD; side <= FX_NEW; side++) {
            g_autofree char *written = paths[side];
            if (written)
                paths[side] =
                    is_patch ? find_patched(written, bases) : fx_path_resolve(written, top);
        }
    }
    return changes;
}

static void mark_range(FxFile *file, FxLineRange range)
{
    guint end = fx_file_seek_line(file, range.first + range.count);
    for (guint i = fx_file_seek_line(file, range.first); i < end; i++)
        g_array_index(file->lines, FxLine, i).changed = true;
}

static const char *skip_to_ascii(const char *at, const char *end)
{
    while (at < end && !g_ascii_isgraph(*at))
        at++;
    return at;
}

/* Only visible ASCII is compared, since mailers and editors change the rest of a patch. */
static bool source_has_edit(FxSource *source, const FxEdit *edit)
{
    FxLineRange range = edit->sides[FX_NEW];
    const char *ours = fx_source_at(source, range.first, 1);
    const char *our_end = fx_source_at(source, range.first + range.count, 1);
    const char *theirs = edit->texts[FX_NEW]->str;
    const char *their_end = theirs + edit->texts[FX_NEW]->len;
    for (;; ours++, theirs++) {
        ours = skip_to_ascii(ours, our_end);
        theirs = skip_to_ascii(theirs, their_end);
        if (ours == our_end || theirs == their_end || *ours != *theirs)
            return ours == our_end && theirs == their_end;
    }
}

static bool mark_file(FxFile *file, const FxChange *change, GError **error)
{
    g_autoptr(FxSource) source = change->is_of_work_tree ? nullptr : fx_source_open(file);
    FX_ARRAY_FOREACH (const FxEdit, edit, change->edits) {
        if (source && !source_has_edit(source, edit))
            return fx_fail(error,
                           "%s:%u is not as the diff leaves it; give one that ends at the sources "
                           "as they are now",
                           file->name, edit->sides[FX_NEW].first);
        mark_range(file, edit->sides[FX_NEW]);
    }
    return true;
}

bool fx_diff_is_here(GHashTable *files, const GPtrArray *changes, GError **error)
{
    const char *lost_source = nullptr;
    for (guint i = 0; i < changes->len; i++) {
        const char *path = ((const FxChange *)changes->pdata[i])->paths[FX_NEW];
        if (path && (g_hash_table_contains(files, path) || g_file_test(path, G_FILE_TEST_EXISTS)))
            return true;
        if (path && fx_is_c_source(path))
            lost_source = path;
    }
    return !lost_source || fx_fail(error,
                                   "none of the diff's files is here, such as %s; give --root, or "
                                   "work in the folder that its names start from",
                                   lost_source);
}

bool fx_diff_mark(FxReport *report, const GPtrArray *changes, GError **error)
{
    report->has_diff = true;
    g_autoptr(GHashTable) files = fx_files_by_path(report);
    for (guint i = 0; i < changes->len; i++) {
        const FxChange *change = changes->pdata[i];
        const char *path = change->paths[FX_NEW];
        FxFile *file = path ? g_hash_table_lookup(files, path) : nullptr;
        if (file && !mark_file(file, change, error))
            return false;
    }
    return fx_diff_is_here(files, changes, error);
}
