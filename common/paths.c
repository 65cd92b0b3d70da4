/* Resolves and compares paths. */
#include "common/paths.h"

#include <stdlib.h>
#include <string.h>

char *fx_path_resolve(const char *path, const char *base)
{
    g_autofree char *joined =
        base && !g_path_is_absolute(path) ? g_build_filename(base, path, nullptr) : g_strdup(path);
    char *resolved = realpath(joined, nullptr);
    if (resolved)
        return resolved;

    g_autofree char *tidy = g_canonicalize_filename(joined, nullptr);
    for (char *slash = tidy + strlen(tidy); --slash > tidy;) {
        if (*slash != '/')
            continue;
        *slash = '\0';
        g_autofree char *folder = realpath(tidy, nullptr);
        *slash = '/';
        if (folder)
            return g_build_filename(folder, slash, nullptr);
    }
    return g_steal_pointer(&tidy);
}

const char *fx_path_inside(const char *path, const char *folder)
{
    gsize length = strlen(folder);
    while (length > 0 && folder[length - 1] == '/')
        length--;
    if (strncmp(path, folder, length) != 0 || (path[length] != '/' && path[length] != '\0'))
        return nullptr;
    return path + length + strspn(path + length, "/");
}

static bool holds(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, nullptr);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

/* The working folder if it is outside `root`. Within `root` it may as well be a folder of sources,
 * unless Meson or CMake has set it up, or one above it. Null if there is none. */
static char *find_build_folder(const char *root)
{
    g_autofree char *folder = fx_path_resolve(".", nullptr);
    if (!fx_path_inside(folder, root))
        return fx_path_inside(root, folder) ? nullptr : g_steal_pointer(&folder);
    for (; strlen(folder) > strlen(root); *strrchr(folder, '/') = '\0')
        if (holds(folder, "meson-private") ||
            (holds(folder, "CMakeCache.txt") && !holds(folder, "CMakeLists.txt")))
            return g_steal_pointer(&folder);
    return nullptr;
}

char *fx_path_in_map(const char *source, const char *root)
{
    g_autofree char *path = fx_path_resolve(source, nullptr);
    if (!root)
        return g_steal_pointer(&path);
    g_autofree char *real_root = fx_path_resolve(root, nullptr);
    g_autofree char *build = find_build_folder(real_root);
    const char *name = build ? fx_path_inside(path, build) : nullptr;
    if (!name)
        name = fx_path_inside(path, real_root);
    return g_strdup(name ? name : path);
}
