/* Replaces a file in one step, by way of a temporary file beside it. */
#include "repro/replacement.h"

#include "common/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct FxReplacement {
    char *target;
    char *temporary; /* NULL unless it exists */
    FILE *stream;
    int write_errno;
};

static gboolean fail(const char *path, int number, GError **error)
{
    return fx_fail(error, "%s: cannot write its replacement: %s; it is unchanged", path,
                   g_strerror(number));
}

static gboolean open_temporary(FxReplacement *replacement, const struct stat *status)
{
    g_autofree char *folder = g_path_get_dirname(replacement->target);
    g_autofree char *name = g_build_filename(folder, ".fxrepro-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(name, O_WRONLY | O_CLOEXEC, 0600);
    if (descriptor < 0)
        return FALSE;
    replacement->temporary = g_steal_pointer(&name);
    replacement->stream = fdopen(descriptor, "wb");

    /* Only root may give a file away. Set-ID bits must not pass to another owner. */
    mode_t mode = status->st_mode & ALLPERMS;
    if (fchown(descriptor, status->st_uid, status->st_gid) != 0)
        mode &= ~(mode_t)(S_ISUID | S_ISGID);
    return replacement->stream && fchmod(descriptor, mode) == 0;
}

FxReplacement *fx_replacement_new(const FxReader *original, GError **error)
{
    g_autoptr(FxReplacement) replacement = g_new0(FxReplacement, 1);
    replacement->target = realpath(original->path, NULL);
    if (replacement->target && open_temporary(replacement, &original->status))
        return g_steal_pointer(&replacement);
    fail(original->path, errno, error);
    return NULL;
}

void fx_replacement_write(gpointer replacement, const void *bytes, gsize size)
{
    FxReplacement *self = replacement;
    if (self->write_errno == 0 && fwrite(bytes, 1, size, self->stream) != size)
        self->write_errno = errno;
}

gboolean fx_replacement_finish(FxReplacement *replacement, GError **error)
{
    if (fclose(g_steal_pointer(&replacement->stream)) != 0 && replacement->write_errno == 0)
        replacement->write_errno = errno;
    return replacement->write_errno == 0 ||
           fail(replacement->target, replacement->write_errno, error);
}

gboolean fx_replacement_commit(FxReplacement *replacement, GError **error)
{
    if (rename(replacement->temporary, replacement->target) != 0)
        return fail(replacement->target, errno, error);
    g_clear_pointer(&replacement->temporary, g_free);
    return TRUE;
}

void fx_replacement_free(FxReplacement *replacement)
{
    if (replacement->stream)
        fclose(replacement->stream);
    if (replacement->temporary)
        unlink(replacement->temporary);
    g_free(replacement->temporary);
    free(replacement->target);
    g_free(replacement);
}
