/* File chores of the test programs. */
#include "test/runner/files.h"

#include <glob.h>
#include <string.h>

GStrv files_matching(const char *folder, const char *pattern)
{
    g_autoptr(GRegex) wildcard = g_regex_new("[][*?\\\\]", G_REGEX_RAW, 0, nullptr);
    g_autofree char *literal = g_regex_replace(wildcard, folder, -1, 0, "\\\\\\0", 0, nullptr);
    g_autofree char *whole = g_build_filename(literal, pattern, nullptr);
    glob_t found;
    GStrv paths =
        glob(whole, 0, nullptr, &found) == 0 ? g_strdupv(found.gl_pathv) : g_new0(char *, 1);
    globfree(&found);
    return paths;
}

char *file_stem(const char *path)
{
    char *name = g_path_get_basename(path);
    char *dot = strrchr(name, '.');
    if (dot)
        *dot = '\0';
    return name;
}
