/* Small jobs on files and their names. */
#include "driver/files.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

char *fx_with_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    gsize kept = dot && !strchr(dot, '/') ? (gsize)(dot - path) : strlen(path);
    return g_strdup_printf("%.*s%s", (int)kept, path, extension);
}

char *fx_text_or_empty(const char *path)
{
    char *text = nullptr;
    return g_file_get_contents(path, &text, nullptr, nullptr) ? text : g_strdup("");
}

void fx_replay_log(const char *path)
{
    g_autofree char *text = nullptr;
    gsize size = 0;
    if (g_file_get_contents(path, &text, &size, nullptr))
        fwrite(text, 1, size, stderr);
}

void fx_remove_output(const char *path)
{
    if (strcmp(path, "-") != 0 && g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
        !g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        unlink(path);
}

char *fx_beside_self(const char *relative)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", nullptr);
    if (!self)
        self = g_find_program_in_path(g_get_prgname());
    g_autofree char *folder = g_path_get_dirname(self ? self : ".");
    return g_canonicalize_filename(relative, folder);
}
