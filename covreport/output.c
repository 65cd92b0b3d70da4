/* An output file that appears whole or not at all. */
#include "covreport/output.h"

#include "common/each.h"
#include "common/error.h"
#include "common/patterns.h"

#include <errno.h>
#include <sys/stat.h>

static bool fail(const FxOutput *output, GError **error)
{
    return fx_fail(error, "cannot write %s: %s",
                   g_str_equal(output->path, "-") ? "to standard output" : output->path,
                   g_strerror(errno));
}

/* Whether `path` is, or is a link to, a file that may be replaced. /dev/stdout and its kin may lead
 * to one too, but stand for a descriptor that would keep the old file. */
static bool leads_to_file(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) &&
           !fx_matches_any(path, FX_LIST("/dev/std*", "/dev/fd/*", "/proc/*/fd/*"));
}

bool fx_output_open(FxOutput *output, const char *path, GError **error)
{
    *output = (FxOutput){.stream = stdout, .path = path};
    if (g_str_equal(path, "-"))
        return true;
    struct stat status;
    bool exists = lstat(path, &status) == 0;
    if (exists && !leads_to_file(path)) {
        output->stream = fopen(path, "we");
        return output->stream || fail(output, error);
    }
    g_autofree char *folder = g_path_get_dirname(path);
    if (!exists && g_mkdir_with_parents(folder, 0777) != 0)
        return fail(output, error);
    output->replacement = fx_replacement_new(path, error);
    output->stream = output->replacement ? fx_replacement_stream(output->replacement) : nullptr;
    return output->stream != nullptr;
}

bool fx_output_close(FxOutput *output, GError **error)
{
    g_autoptr(FxReplacement) replacement = g_steal_pointer(&output->replacement);
    if (replacement)
        return fx_replacement_commit(replacement, error);
    bool is_whole = fflush(output->stream) == 0 && !ferror(output->stream);
    if (output->stream != stdout)
        is_whole &= fclose(output->stream) == 0;
    return is_whole || fail(output, error);
}
