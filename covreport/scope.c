/* Finds the sources that maps name, wherever they were compiled. */
#include "covreport/scope.h"

#include "common/each.h"
#include "common/error.h"
#include "common/file_map.h"
#include "common/folders.h"
#include "common/map.h"
#include "common/paths.h"
#include "covreport/markers.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    char *old;
    char *new;
} PathMap;

struct FxScope {
    GPtrArray *roots;
    GArray *path_maps;
    FxFilters *filters;
    GHashTable *locations; /* what fx_scope_locate() was asked -> its answer */
    GHashTable *folders;   /* path -> the same without links */
    GHashTable *texts;     /* path -> FxTextFacts, or null if it cannot be read */
};

static void clear_path_map(gpointer map)
{
    g_free(((PathMap *)map)->old);
    g_free(((PathMap *)map)->new);
}

static bool add_roots(FxScope *scope, char *const *roots, GError **error)
{
    for (; roots && *roots; roots++) {
        if (!g_file_test(*roots, G_FILE_TEST_IS_DIR))
            return fx_fail(error, "--root %s: no such folder", *roots);
        g_ptr_array_add(scope->roots, fx_path_resolve(*roots, nullptr));
    }
    if (scope->roots->len == 0) {
        g_autofree char *here = fx_path_resolve(".", nullptr);
        char *top = fx_git_top_level(here);
        g_ptr_array_add(scope->roots, top ? top : g_steal_pointer(&here));
    }
    return true;
}

static bool add_path_maps(FxScope *scope, char *const *maps, GError **error)
{
    for (; maps && *maps; maps++) {
        const char *equals = strchr(*maps, '=');
        if (!equals || equals == *maps)
            return fx_fail(error, "--path-map needs OLD=NEW, not '%s'", *maps);
        PathMap map = {g_strndup(*maps, (gsize)(equals - *maps)),
                       fx_path_resolve(equals[1] ? equals + 1 : fx_scope_root(scope), nullptr)};
        g_array_append_val(scope->path_maps, map);
    }
    return true;
}

FxScope *fx_scope_new(char *const *roots, char *const *path_maps, GError **error)
{
    g_autoptr(FxScope) scope = g_new0(FxScope, 1);
    scope->roots = g_ptr_array_new_with_free_func(g_free);
    scope->path_maps = g_array_new(false, false, sizeof(PathMap));
    g_array_set_clear_func(scope->path_maps, clear_path_map);
    scope->filters = fx_filters_new();
    scope->locations = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    scope->folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    scope->texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    if (!add_roots(scope, roots, error) || !add_path_maps(scope, path_maps, error))
        return nullptr;
    return g_steal_pointer(&scope);
}

void fx_scope_free(FxScope *scope)
{
    if (!scope)
        return;
    g_ptr_array_unref(scope->roots);
    g_array_unref(scope->path_maps);
    fx_filters_free(scope->filters);
    g_hash_table_unref(scope->locations);
    g_hash_table_unref(scope->folders);
    g_hash_table_unref(scope->texts);
    g_free(scope);
}

const char *fx_scope_root(const FxScope *scope)
{
    return scope->roots->pdata[0];
}

static bool is_under_earlier_root(const FxScope *scope, guint root, const char *name)
{
    for (guint i = 0; i < root; i++) {
        g_autofree char *path = g_build_filename(scope->roots->pdata[i], name, nullptr);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return true;
    }
    return false;
}

/* A name that would mean another root's file is not used. */
const char *fx_scope_name(const FxScope *scope, const char *path)
{
    for (guint i = 0; i < scope->roots->len; i++) {
        const char *name = fx_path_inside(path, scope->roots->pdata[i]);
        if (name && *name && !is_under_earlier_root(scope, i, name))
            return name;
    }
    return path;
}

void fx_scope_assume_hash(FxScope *scope, const char *path, guint64 hash)
{
    FxTextFacts facts = {hash, true};
    g_hash_table_insert(scope->texts, g_strdup(path), g_memdup2(&facts, sizeof facts));
}

static FxTextFacts *read_text(const char *path)
{
    g_autoptr(GBytes) bytes = fx_file_map(path, nullptr);
    if (!bytes)
        return nullptr;
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    FxTextFacts facts = {fx_source_hash(text, size),
                         size > 0 && fx_markers_find(text, text + size)};
    return g_memdup2(&facts, sizeof facts);
}

const FxTextFacts *fx_scope_text(FxScope *scope, const char *path)
{
    gpointer facts = nullptr;
    if (!g_hash_table_lookup_extended(scope->texts, path, nullptr, &facts)) {
        facts = read_text(path);
        g_hash_table_insert(scope->texts, g_strdup(path), facts);
    }
    return facts;
}

/* The absolute `path` with every link resolved, or null if nothing is there. Each folder is
 * resolved once, since that takes a system call for each of its names. */
static char *resolve_existing(FxScope *scope, const char *path)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return nullptr;
    if (!S_ISREG(status.st_mode))
        return realpath(path, nullptr);
    g_autofree char *folder = g_path_get_dirname(path);
    char *resolved = g_hash_table_lookup(scope->folders, folder);
    if (!resolved) {
        resolved = fx_path_resolve(folder, nullptr);
        g_hash_table_insert(scope->folders, g_steal_pointer(&folder), resolved);
    }
    return g_build_filename(resolved, strrchr(path, '/'), nullptr);
}

/* Applies the --path-map with the longest OLD that fits. Null if none does. */
static char *apply_path_maps(const FxScope *scope, const char *recorded)
{
    const PathMap *best = nullptr;
    FX_ARRAY_FOREACH (const PathMap, map, scope->path_maps)
        if (fx_path_inside(recorded, map->old) && (!best || strlen(map->old) > strlen(best->old)))
            best = map;
    return best ? fx_path_resolve(fx_path_inside(recorded, best->old), best->new) : nullptr;
}

/* Where a relative path may be: under a root, $FXCC_ROOT or the working folder, or in or above the
 * folder of the map's `origin`. */
static void guess_relative(const FxScope *scope, const char *recorded, const char *origin,
                           GPtrArray *guesses)
{
    for (guint i = 0; i < scope->roots->len; i++)
        g_ptr_array_add(guesses, fx_path_resolve(recorded, scope->roots->pdata[i]));
    if (g_getenv("FXCC_ROOT"))
        g_ptr_array_add(guesses, fx_path_resolve(recorded, g_getenv("FXCC_ROOT")));
    g_ptr_array_add(guesses, fx_path_resolve(recorded, nullptr));
    g_autofree char *folder = fx_path_resolve(origin, nullptr);
    for (char *slash; (slash = strrchr(folder, '/')) && slash > folder;) {
        *slash = '\0';
        g_ptr_array_add(guesses, fx_path_resolve(recorded, folder));
    }
}

/* Where a file from another checkout may be: at some tail of its path, under a root. */
static void guess_moved(const FxScope *scope, const char *recorded, GPtrArray *guesses)
{
    for (const char *slash = recorded; (slash = strchr(slash, '/')); slash++)
        for (guint i = 0; i < scope->roots->len; i++)
            g_ptr_array_add(guesses, fx_path_resolve(slash + 1, scope->roots->pdata[i]));
}

static char *locate(FxScope *scope, const char *recorded, guint64 hash, const char *origin)
{
    char *mapped = apply_path_maps(scope, recorded);
    if (mapped)
        return mapped;

    g_autoptr(GPtrArray) guesses = g_ptr_array_new_with_free_func(g_free);
    if (g_path_is_absolute(recorded)) {
        char *existing = resolve_existing(scope, recorded);
        if (existing)
            return existing;
        g_ptr_array_add(guesses, fx_path_resolve(recorded, nullptr));
    } else {
        guess_relative(scope, recorded, origin, guesses);
    }

    /* The first guesses name the file even if its text has changed. A moved file must match. */
    guint named_count = guesses->len;
    guess_moved(scope, recorded, guesses);
    const char *changed = nullptr;
    for (guint i = 0; i < guesses->len && !(changed && i >= named_count); i++) {
        const FxTextFacts *found = fx_scope_text(scope, guesses->pdata[i]);
        if (!found)
            continue;
        if (found->hash == hash)
            return g_ptr_array_steal_index(guesses, i);
        if (!changed && i < named_count)
            changed = guesses->pdata[i];
    }
    return g_strdup(changed ? changed : guesses->pdata[0]);
}

const char *fx_scope_locate(FxScope *scope, const char *recorded, guint64 hash, const char *origin)
{
    g_autofree char *folder = g_path_get_dirname(g_path_is_absolute(recorded) ? "" : origin);
    g_autofree char *question =
        g_strdup_printf("%" G_GUINT64_FORMAT "\n%s\n%s", hash, folder, recorded);
    char *path = g_hash_table_lookup(scope->locations, question);
    if (!path) {
        path = locate(scope, recorded, hash, origin);
        g_hash_table_insert(scope->locations, g_steal_pointer(&question), path);
    }
    return path;
}

FxFilters *fx_scope_filters(const FxScope *scope)
{
    return scope->filters;
}
