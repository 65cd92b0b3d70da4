/* Names and reads the logs of a run. */
#include "test/runner/log.h"

#include "common/error.h"

#include <errno.h>
#include <string.h>

static constexpr int TAIL_LINES = 40;
static constexpr int TAIL_BYTES = 8000;

char *log_make_folder(const char *artifacts, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *stamp = g_date_time_format(now, "%Y%m%dT%H%M%S.%fZ");
    g_autofree char *folder = g_build_filename(artifacts, stamp, nullptr);
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        fx_fail(error, "cannot make %s: %s; choose another folder with --artifacts", folder,
                g_strerror(errno));
        return nullptr;
    }
    return g_steal_pointer(&folder);
}

char *log_path(const char *folder, const Case *test)
{
    char *path = test->attempts == 1
                     ? g_strdup_printf("%s/%s.log", folder, test->name)
                     : g_strdup_printf("%s/%s.retry%u.log", folder, test->name, test->attempts - 1);
    g_autofree char *parent = g_path_get_dirname(path);
    g_mkdir_with_parents(parent, 0777); /* a failure shows when the log is opened */
    return path;
}

char *log_tail(const char *path)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, nullptr);
    gsize length = file ? g_mapped_file_get_length(file) : 0;
    if (!length)
        return g_strdup("");
    const char *text = g_mapped_file_get_contents(file);
    gsize start = length;
    for (guint lines = 0; start > 0 && length - start < TAIL_BYTES; start--)
        if (text[start - 1] == '\n' && lines++ == TAIL_LINES)
            break;
    g_autofree char *tail = g_utf8_make_valid(text + start, (gssize)(length - start));
    return g_strconcat(start ? "...\n" : "", g_strchomp(tail), "\n", nullptr);
}

bool log_read_skip(const char *path, Case *test)
{
    g_autofree char *tail = log_tail(path);
    const char *newline = strrchr(g_strchomp(tail), '\n');
    g_auto(GStrv) parts = g_strsplit(newline ? newline + 1 : tail, ": ", 2);
    if (g_strv_length(parts) != 2)
        return false;
    for (Disposition skip = DISPOSITION_EXECUTABLE + 1; skip < DISPOSITION_COUNT; skip++) {
        if (g_str_equal(parts[0], disposition_names[skip])) {
            case_skip(test, skip, parts[1]);
            return true;
        }
    }
    return false;
}
