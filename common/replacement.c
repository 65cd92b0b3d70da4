/* Writes a file in one step, by way of a temporary file beside it. */
#include "common/replacement.h"

#include "common/error.h"
#include "common/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

struct FxReplacement {
    char *target;
    char *temporary; /* Null unless it exists */
    FILE *stream;    /* Null once finished */
    bool has_original;
};

static bool fail(const FxReplacement *replacement, GError **error)
{
    return fx_fail(error, "cannot write %s: %s%s", replacement->target, g_strerror(errno),
                   replacement->has_original ? "; it is unchanged" : "");
}

/* Only root may give a file away. Set-ID bits must not pass to another owner. */
static bool take_after(int descriptor, const struct stat *original)
{
    mode_t mode = original->st_mode & ALLPERMS;
    if (fchown(descriptor, original->st_uid, original->st_gid) != 0)
        mode &= ~(mode_t)(S_ISUID | S_ISGID);
    return fchmod(descriptor, mode) == 0;
}

static bool open_temporary(FxReplacement *replacement)
{
    struct stat original;
    replacement->has_original = stat(replacement->target, &original) == 0;
    g_autofree char *folder = g_path_get_dirname(replacement->target);
    g_autofree char *name = g_build_filename(folder, ".fxcc-XXXXXX", nullptr);
    int descriptor =
        g_mkstemp_full(name, O_WRONLY | O_CLOEXEC, replacement->has_original ? 0600 : 0666);
    if (descriptor < 0)
        return false;
    replacement->temporary = g_steal_pointer(&name);
    replacement->stream = fdopen(descriptor, "wb");
    return replacement->stream && (!replacement->has_original || take_after(descriptor, &original));
}

FxReplacement *fx_replacement_new(const char *path, GError **error)
{
    g_autoptr(FxReplacement) replacement = g_new0(FxReplacement, 1);
    replacement->target =
        g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? fx_path_resolve(path, nullptr) : g_strdup(path);
    if (open_temporary(replacement))
        return g_steal_pointer(&replacement);
    fail(replacement, error);
    return nullptr;
}

FILE *fx_replacement_stream(const FxReplacement *replacement)
{
    return replacement->stream;
}

bool fx_replacement_finish(FxReplacement *replacement, GError **error)
{
    if (!replacement->stream)
        return true;
    bool is_whole = !ferror(replacement->stream);
    is_whole &= fclose(g_steal_pointer(&replacement->stream)) == 0;
    return is_whole || fail(replacement, error);
}

bool fx_replacement_commit(FxReplacement *replacement, GError **error)
{
    if (!fx_replacement_finish(replacement, error))
        return false;
    if (rename(replacement->temporary, replacement->target) != 0)
        return fail(replacement, error);
    g_clear_pointer(&replacement->temporary, g_free);
    return true;
}

void fx_replacement_free(FxReplacement *replacement)
{
    if (replacement->stream)
        fclose(replacement->stream);
    if (replacement->temporary)
        unlink(replacement->temporary);
    g_free(replacement->temporary);
    g_free(replacement->target);
    g_free(replacement);
}
