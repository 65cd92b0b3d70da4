/* Chores on whole folders. */
#include "common/folders.h"

#include <fts.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

char *fx_git_top_level(const char *folder)
{
    g_autofree char *top = g_strdup(folder);
    for (char *end = top + strlen(top); end; end = strrchr(top, '/')) {
        *end = '\0';
        g_autofree char *marker = g_strconcat(top, "/.git", nullptr);
        if (g_file_test(marker, G_FILE_TEST_EXISTS))
            return g_strdup(*top ? top : "/");
    }
    return nullptr;
}

void fx_folder_remove(const char *folder)
{
    FTS *walk = fts_open((char *[]){(char *)folder, nullptr}, FTS_PHYSICAL | FTS_NOCHDIR | FTS_XDEV,
                         nullptr);
    if (!walk)
        return;
    for (FTSENT *entry; (entry = fts_read(walk));) {
        if (entry->fts_info != FTS_D)
            remove(entry->fts_path);
        else if (access(entry->fts_path, R_OK | W_OK | X_OK) != 0)
            chmod(entry->fts_path, 0700);
    }
    fts_close(walk);
}
