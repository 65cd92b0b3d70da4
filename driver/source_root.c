/* The folders that a reproducible build must not name: its own, and the root of its sources. */
#include "driver/source_root.h"

#include "common/config.h"
#include "common/paths.h"
#include "common/patterns.h"
#include "driver/words.h"

#include <string.h>

/* Replaces `*folder` by its parent. False at the top. */
static bool go_up(char **folder)
{
    g_autofree char *child = *folder;
    *folder = g_path_get_dirname(child);
    return strcmp(*folder, child) != 0;
}

/* A submodule's .git is a file that points into the superproject's "modules". */
static bool is_git_top(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, ".git", nullptr);
    g_autofree char *text = nullptr;
    return g_file_get_contents(path, &text, nullptr, nullptr)
               ? !strstr(text, "/modules/")
               : g_file_test(path, G_FILE_TEST_IS_DIR);
}

static char *find_git_top(const char *start)
{
    g_autofree char *folder = fx_path_resolve(start, nullptr);
    while (!is_git_top(folder))
        if (!go_up(&folder))
            return nullptr;
    return g_steal_pointer(&folder);
}

/* A clone within the tree that is being built, such as a fetched dependency, is part of it. */
static char *find_root_of(const char *folder)
{
    g_autoptr(FxConfig) config = fx_config_find(folder, nullptr);
    if (config && config->folder)
        return g_strdup(config->folder);
    g_autofree char *real = fx_path_resolve(folder, nullptr);
    g_autofree char *own_top = find_git_top(".");
    return own_top && fx_path_inside(real, own_top) ? g_steal_pointer(&own_top)
                                                    : find_git_top(real);
}

/* The folders in which the command line looks for its text, as it spells them. */
static GPtrArray *named_folders(const FxArguments *arguments, const char *source)
{
    GPtrArray *folders = fx_words_new();
    if (source)
        g_ptr_array_add(folders, g_path_get_dirname(source));
    fx_words_add(folders, ".", nullptr);
    FX_EACH_ARGUMENT (argument, arguments)
        if (source && fx_matches_any(argument->name, FX_LIST("-I", "-iquote")))
            fx_words_add(folders, argument->value, nullptr);
    return folders;
}

char *fx_source_root(const FxArguments *arguments, const char *source)
{
    const char *chosen = g_getenv("FXCC_ROOT");
    if (chosen && chosen[0] != '\0')
        return g_canonicalize_filename(chosen, nullptr);

    /* A source that was generated in an outside build folder leads to the tree only by its -I. */
    g_autoptr(GPtrArray) folders = named_folders(arguments, source);
    g_autofree char *working = fx_path_resolve(".", nullptr);
    g_autofree char *real_source = fx_path_resolve(source ? source : ".", nullptr);
    guint count = fx_path_inside(real_source, working) ? folders->len : 1;
    for (guint i = 0; i < count; i++) {
        char *root = find_root_of(folders->pdata[i]);
        if (root)
            return root;
    }
    return g_get_current_dir();
}

static void add_spelling(GPtrArray *spellings, const char *folder)
{
    g_autofree char *spelling =
        g_path_is_absolute(folder) ? g_strdup(folder) : g_strconcat(folder, "/", nullptr);
    if (!fx_matches_any(spelling, FX_LIST("/", "./")) &&
        !g_ptr_array_find_with_equal_func(spellings, spelling, g_str_equal, nullptr))
        g_ptr_array_add(spellings, g_steal_pointer(&spelling));
}

/* Adds the leading part of `named` that is the folder `real`, such as "../app-1.0" of
 * "../app-1.0/src", or a symbolic link to it. */
static void add_leading_part(GPtrArray *spellings, const char *named, const char *real)
{
    g_autofree char *folder = g_strdup(named);
    do {
        g_autofree char *resolved = fx_path_resolve(folder, nullptr);
        if (strcmp(resolved, real) == 0 && !g_str_has_suffix(folder, "/")) {
            add_spelling(spellings, folder);
            return;
        }
    } while (go_up(&folder));
}

static gint compare_lengths(gconstpointer first, gconstpointer second)
{
    gsize a = strlen(*(char *const *)first), b = strlen(*(char *const *)second);
    return FX_ORDER(a, b);
}

GPtrArray *fx_source_folder_spellings(const FxArguments *arguments, const char *source)
{
    g_autofree char *working = g_get_current_dir(); /* $PWD, if that is right, as in compilers */
    g_autofree char *real_working = fx_path_resolve(".", nullptr);
    g_autofree char *root = fx_source_root(arguments, source);
    g_autofree char *real_root = fx_path_resolve(root, nullptr);
    GPtrArray *spellings = fx_words_new();
    add_spelling(spellings, working);
    add_spelling(spellings, real_working);
    add_spelling(spellings, root);
    add_spelling(spellings, real_root);

    g_autoptr(GPtrArray) folders = named_folders(arguments, source);
    for (guint i = 0; i < folders->len; i++)
        add_leading_part(spellings, folders->pdata[i], real_root);

    /* With no root to go by, a source from elsewhere at least loses its own folder. */
    g_autofree char *real_folder = fx_path_resolve(folders->pdata[0], nullptr);
    if (g_path_is_absolute(folders->pdata[0]) && !fx_path_inside(real_folder, real_root) &&
        !fx_path_inside(real_folder, real_working))
        add_spelling(spellings, folders->pdata[0]);
    g_ptr_array_sort(spellings, compare_lengths);
    return spellings;
}
