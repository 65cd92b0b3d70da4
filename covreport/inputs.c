/* Finds the data files and objects that the command line's inputs stand for. */
#include "covreport/inputs.h"

#include "common/error.h"
#include "common/paths.h"
#include "covreport/objects.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char data_suffix[] = ".fxcov";
static const char *const unsearched_folders[] = {".git", ".hg", ".svn", nullptr};

static void clear_input(gpointer input)
{
    g_free(((FxInput *)input)->path);
}

FxInputs *fx_inputs_new()
{
    FxInputs *inputs = g_new0(FxInputs, 1);
    inputs->files = g_array_new(false, false, sizeof(FxInput));
    g_array_set_clear_func(inputs->files, clear_input);
    inputs->closed = g_ptr_array_new_with_free_func(g_free);
    inputs->seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    return inputs;
}

void fx_inputs_free(FxInputs *inputs)
{
    if (!inputs)
        return;
    g_array_unref(inputs->files);
    g_ptr_array_unref(inputs->closed);
    g_hash_table_unref(inputs->seen);
    g_free(inputs);
}

FxInputKind fx_input_kind(const char *path)
{
    if (g_str_has_suffix(path, data_suffix))
        return FX_INPUT_DATA;
    char head[FXCOV_MAGIC_SIZE] = {};
    int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return FX_INPUT_OTHER;
    bool has_head = read(descriptor, head, sizeof head) == sizeof head;
    close(descriptor);
    if (has_head && memcmp(head, FXCOV_MAGIC, sizeof head) == 0)
        return FX_INPUT_DATA;
    return has_head && fx_object_recognise(path, head) ? FX_INPUT_OBJECT : FX_INPUT_OTHER;
}

/* True the first time that a file is seen. */
static bool see(FxInputs *inputs, const struct stat *status)
{
    return g_hash_table_add(inputs->seen, g_strdup_printf("%jx:%jx", (uintmax_t)status->st_dev,
                                                          (uintmax_t)status->st_ino));
}

void fx_inputs_ignore(FxInputs *inputs, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0)
        see(inputs, &status);
}

static void add_file(FxInputs *inputs, const char *path, const struct stat *status,
                     FxInputKind kind, bool is_named)
{
    if (!see(inputs, status))
        return;
    FxInput input = {g_strdup(path), kind, is_named};
    g_array_append_val(inputs->files, input);
}

/* Links to files are followed. Links to folders are not, since they may lead anywhere. */
static void visit(FxInputs *inputs, const char *path, GQueue *folders)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return;
    if (S_ISDIR(status.st_mode)) {
        if (see(inputs, &status))
            g_queue_push_tail(folders, g_strdup(path));
        return;
    }
    if ((S_ISLNK(status.st_mode) && stat(path, &status) != 0) || !S_ISREG(status.st_mode))
        return;

    /* Data under another name is a backup, or a file that is still being created. */
    FxInputKind kind = fx_input_kind(path);
    if (kind == FX_INPUT_OBJECT || g_str_has_suffix(path, data_suffix))
        add_file(inputs, path, &status, kind, false);
}

static void search(FxInputs *inputs, const char *top)
{
    GQueue folders = G_QUEUE_INIT;
    g_queue_push_tail(&folders, g_strdup(top));
    while (!g_queue_is_empty(&folders)) {
        g_autofree char *folder = g_queue_pop_head(&folders);
        g_autoptr(GDir) listing = g_dir_open(folder, 0, nullptr);
        if (!listing)
            g_ptr_array_add(inputs->closed, g_strdup(folder));
        for (const char *name; listing && (name = g_dir_read_name(listing));) {
            g_autofree char *path =
                g_str_equal(folder, ".") ? g_strdup(name) : g_build_filename(folder, name, nullptr);
            if (!g_strv_contains(unsearched_folders, name))
                visit(inputs, path, &folders);
        }
    }
}

static bool add_data_if_present(FxInputs *inputs, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return false;
    add_file(inputs, path, &status, FX_INPUT_DATA, true);
    return true;
}

/* Whether `name` is "PROGRAM.<build id>.fxcov". */
static bool is_data_name(const char *name, const char *program)
{
    if (!g_str_has_prefix(name, program) || name[strlen(program)] != '.')
        return false;
    const char *id = name + strlen(program) + 1;
    return g_str_equal(id + strspn(id, "0123456789abcdef"), data_suffix);
}

/* $FXCOV_DIR also holds the data of other builds, and of other programs with the same name. */
static void add_data_from_folder(FxInputs *inputs, const char *binary, const char *folder)
{
    g_autofree char *program = g_path_get_basename(binary);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, nullptr);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, nullptr);
        if (is_data_name(name, program) && fx_object_may_have_written(binary, path))
            add_data_if_present(inputs, path);
    }
}

/* Adds the data that the program or library at `path` wrote. False if there is none beside it. */
static bool add_data_of(FxInputs *inputs, const char *path)
{
    g_autofree char *real = fx_path_resolve(path, nullptr);
    g_autofree char *beside_link = g_strconcat(path, data_suffix, nullptr);
    g_autofree char *beside_real = g_strconcat(real, data_suffix, nullptr);
    bool is_beside = add_data_if_present(inputs, beside_link);
    is_beside |= add_data_if_present(inputs, beside_real);
    const char *folder = g_getenv("FXCOV_DIR");
    if (folder && *folder)
        add_data_from_folder(inputs, real, folder);
    return is_beside;
}

bool fx_inputs_add(FxInputs *inputs, const char *path, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0) {
        int cause = errno;
        return add_data_of(inputs, path) || fx_fail(error, "%s", g_strerror(cause));
    }
    if (S_ISDIR(status.st_mode)) {
        if (see(inputs, &status))
            search(inputs, path);
        return true;
    }
    if (!S_ISREG(status.st_mode))
        return fx_fail(error, "not a regular file or a folder");

    FxInputKind kind = fx_input_kind(path);
    if (kind != FX_INPUT_DATA && !add_data_of(inputs, path) && kind == FX_INPUT_OTHER)
        return fx_fail(error, "neither coverage data nor a program; give an .fxcov file, a program "
                              "built with 'fxcc -coverage', or a folder");
    if (kind != FX_INPUT_OTHER)
        add_file(inputs, path, &status, kind, true);
    return true;
}

bool fx_input_is_saved(const char *path)
{
    g_autoptr(FxDataFile) file = fx_data_file_open(path, nullptr);
    return file && file->saved;
}
