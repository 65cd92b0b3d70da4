/* An output file that appears whole or not at all. */
#include "covreport/output.h"

#include "common/error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static FILE *open_temporary(FxOutput *output)
{
    g_autofree char *folder = g_path_get_dirname(output->path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return NULL;
    output->temporary = g_build_filename(folder, ".cov-report-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(output->temporary, O_WRONLY | O_CLOEXEC, 0666);
    return descriptor < 0 ? NULL : fdopen(descriptor, "w");
}

gboolean fx_output_open(FxOutput *output, const char *path, GError **error)
{
    *output = (FxOutput){.path = path};
    struct stat status;
    if (g_str_equal(path, "-"))
        output->stream = stdout;
    else if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
        output->stream = fopen(path, "we");
    else
        output->stream = open_temporary(output);
    if (output->stream)
        return TRUE;
    fx_fail(error, "cannot write %s: %s", path, g_strerror(errno));
    g_clear_pointer(&output->temporary, g_free);
    return FALSE;
}

gboolean fx_output_close(FxOutput *output, GError **error)
{
    g_autofree char *temporary = g_steal_pointer(&output->temporary);
    gboolean is_stdout = output->stream == stdout;
    gboolean written = fflush(output->stream) == 0 && !ferror(output->stream);
    if (!is_stdout)
        written &= fclose(output->stream) == 0;
    if (written && (!temporary || rename(temporary, output->path) == 0))
        return TRUE;
    fx_fail(error, "cannot write %s: %s", is_stdout ? "to standard output" : output->path,
            g_strerror(errno));
    if (temporary)
        unlink(temporary);
    return FALSE;
}
