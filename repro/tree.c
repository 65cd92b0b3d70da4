/* Copies of a source tree to build in. */
#include "repro/tree.h"

#include "common/error.h"
#include "common/paths.h"
#include "repro/patches.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <stdio.h>
#include <unistd.h>

/* The oldest time that every file system and archiver can hold, with a day for time zones. */
static constexpr int LONG_AGO = 315619200;

static const char *const product_suffixes[] = {".a", ".dll", ".exe", ".la", ".lib", ".lo",
                                               ".o", ".obj", ".res", ".so", nullptr};

static bool copy_file(const FxTreeCopy *copy, const FTSENT *entry, const char *target,
                      GError **error)
{
    g_autoptr(FxReader) reader = fx_reader_open(entry->fts_path, error);
    FILE *stream = reader ? fopen(target, "wbxe") : nullptr;
    if (!stream)
        return false;
    fx_patches_stream(reader, 0, reader->size, nullptr, 0, fx_write_piece, stream);
    bool is_written = !ferror(stream);
    if (fclose(stream) != 0 || !is_written || !fx_reader_ok(reader, error))
        return false;

    struct timespec time = reader->status.st_mtim;
    const char *suffix = strrchr(entry->fts_name, '.');
    time.tv_sec = suffix && g_strv_contains(product_suffixes, suffix)
                      ? LONG_AGO
                      : MAX(time.tv_sec - copy->age, 1);
    mode_t mode = reader->status.st_mode & S_IXUSR ? 0777 : 0666;
    return chmod(target, mode & ~copy->umask) == 0 &&
           utimensat(AT_FDCWD, target, (struct timespec[]){time, time}, 0) == 0;
}

/* A link into the tree must lead into the copy, and one out of it to where it led before. */
static bool copy_link(const FxTreeCopy *copy, const FTSENT *entry, const char *target,
                      GError **error)
{
    g_autofree char *text = g_file_read_link(entry->fts_path, error);
    if (!text)
        return false;
    g_autofree char *folder = g_path_get_dirname(entry->fts_path);
    g_autofree char *absolute = g_canonicalize_filename(text, folder);
    const char *inner = fx_path_inside(absolute, copy->source);
    if (inner && !g_path_is_absolute(text))
        return symlink(text, target) == 0;
    g_autofree char *moved = inner ? g_build_filename(copy->target, inner, nullptr) : nullptr;
    return symlink(inner ? moved : absolute, target) == 0;
}

/* On failure, either `error` or errno tells why. */
static bool copy_entry(const FxTreeCopy *copy, FTS *walk, FTSENT *entry, GError **error)
{
    g_autofree char *target =
        g_build_filename(copy->target, fx_path_inside(entry->fts_path, copy->source), nullptr);
    switch (entry->fts_info) {
    case FTS_D:
        if (g_str_equal(entry->fts_path, copy->left_out))
            return fts_set(walk, entry, FTS_SKIP) == 0;
        return mkdir(target, 0700) == 0 && chmod(target, 0777 & ~copy->umask) == 0;
    case FTS_F:
        return copy_file(copy, entry, target, error);
    case FTS_SL:
    case FTS_SLNONE:
        return copy_link(copy, entry, target, error);
    case FTS_DNR:
    case FTS_ERR:
    case FTS_NS:
        errno = entry->fts_errno;
        return false;
    default:
        return true;
    }
}

bool fx_tree_copy(const FxTreeCopy *copy, GError **error)
{
    FTS *walk =
        fts_open((char *[]){(char *)copy->source, nullptr}, FTS_PHYSICAL | FTS_NOCHDIR, nullptr);
    if (!walk)
        return fx_fail(error, "%s: cannot read: %s", copy->source, g_strerror(errno));
    GError *fault = nullptr;
    for (FTSENT *entry; !fault && (entry = fts_read(walk));)
        if (!copy_entry(copy, walk, entry, &fault) && !fault)
            fx_fail(&fault, "%s: cannot copy into %s: %s", entry->fts_path, copy->target,
                    g_strerror(errno));
    fts_close(walk);
    if (fault)
        g_propagate_error(error, fault);
    return fault == nullptr;
}
