/* -reproducible: flags keep folders, dates and random numbers out of the output, and then the
 * stamps that linkers write are normalised. */
#include "driver/reproducible.h"

#include "common/paths.h"
#include "driver/files.h"
#include "driver/link_inputs.h"
#include "driver/runtime.h"
#include "driver/source_root.h"
#include "driver/words.h"
#include "repro/marker.h"
#include "repro/normalize.h"

#include <string.h>

static gboolean has_option(const FxArguments *arguments, const char *const *patterns)
{
    FX_EACH_ARGUMENT (argument, arguments)
        if (argument->role != FX_ROLE_INPUT && fx_matches_any(argument->word, patterns))
            return TRUE;
    return FALSE;
}

static gboolean targets_msvc(const FxArguments *arguments)
{
    FX_EACH_ARGUMENT (argument, arguments)
        if (argument->role == FX_ROLE_TARGET &&
            fx_matches_any(argument->value, FX_LIST("*-msvc*", "*-windows", "*-win32")))
            return TRUE;
    return FALSE;
}

/* Whether the user gave `option`, such as "-fdebug-prefix-map=", for `folder` or one above it. */
static gboolean is_mapped_by(const FxArguments *arguments, const char *option, const char *folder)
{
    FX_EACH_ARGUMENT (argument, arguments) {
        if (!g_str_has_prefix(argument->word, option))
            continue;
        const char *map = argument->word + strlen(option);
        const char *end = strrchr(map, '=');
        if (end && strncmp(folder, map, (gsize)(end - map)) == 0)
            return TRUE;
    }
    return FALSE;
}

/* Compilers disagree on which of two maps wins, so ours keeps out of the way of the user's. */
static void add_prefix_map(const FxArguments *arguments, const char *folder, const char *name,
                           GPtrArray *flags)
{
    static const char file[] = "-ffile-prefix-map=", debug[] = "-fdebug-prefix-map=",
                      macro[] = "-fmacro-prefix-map=";
    gboolean has_debug = is_mapped_by(arguments, debug, folder);
    gboolean has_macro = is_mapped_by(arguments, macro, folder);
    if (is_mapped_by(arguments, file, folder) || (has_debug && has_macro))
        return;
    const char *option = has_debug ? macro : has_macro ? debug : file;
    g_ptr_array_add(flags, g_strconcat(option, folder, "=", name, NULL));
}

/* The longest folder comes last, and so wins in every compiler. */
static void add_prefix_maps(const FxArguments *arguments, FxCompiler *compiler, const char *source,
                            GPtrArray *flags)
{
    gboolean is_clang = fx_compiler_family(compiler) == FX_FAMILY_CLANG;
    g_autoptr(GPtrArray) folders = fx_source_folder_spellings(arguments, source);
    if (is_clang)
        fx_words_add(flags, "-Qunused-arguments", NULL);
    for (guint i = 0; i < folders->len; i++) {
        char *folder = folders->pdata[i];
        /* clang splits a map at its first '=', so it cannot map a name that has one. */
        if (is_clang && strchr(folder, '=')) {
            fx_words_add(flags, "-ffile-compilation-dir=.", NULL);
            continue;
        }
        add_prefix_map(arguments, folder, g_path_is_absolute(folder) ? "." : "./", flags);
        /* For Windows, clang joins the source's folder and name with a backslash. */
        if (is_clang && !g_path_is_absolute(folder)) {
            folder[strlen(folder) - 1] = '\\';
            add_prefix_map(arguments, folder, "./", flags);
        }
    }
}

static void add_date_macro(const FxArguments *arguments, const char *name, const char *text,
                           GPtrArray *flags)
{
    FX_EACH_ARGUMENT (argument, arguments)
        if (strcmp(argument->name, "-D") == 0 && g_str_has_prefix(argument->value, name))
            return;
    g_ptr_array_add(flags, g_strdup_printf("-D%s=\"%s\"", name, text));
}

/* SOURCE_DATE_EPOCH alone would not do: gcc ignores it for __TIMESTAMP__, and clang before 16 for
 * all three. */
static gboolean add_date_macros(const FxArguments *arguments, GPtrArray *flags, GError **error)
{
    FxStamp stamp;
    if (!fx_stamp_choose(NULL, &stamp, error))
        return FALSE;
    FxDateMacros macros = fx_date_macros(stamp.seconds);
    fx_words_add(flags, "-Wno-builtin-macro-redefined", NULL);
    add_date_macro(arguments, "__DATE__", macros.date, flags);
    add_date_macro(arguments, "__TIME__", macros.time, flags);
    add_date_macro(arguments, "__TIMESTAMP__", macros.timestamp, flags);
    return TRUE;
}

/* gcc wants a different seed for each source. */
static void add_random_seed(const FxArguments *arguments, const char *source, GPtrArray *flags)
{
    g_autofree char *root = fx_source_root(arguments, source);
    g_autofree char *working = g_get_current_dir();
    g_autofree char *path = g_canonicalize_filename(source, working);
    g_autofree char *base = g_path_get_basename(source);
    const char *name = fx_path_inside(path, working);
    if (!name)
        name = fx_path_inside(path, root);
    g_ptr_array_add(flags, g_strconcat("-frandom-seed=", name ? name : base, NULL));
}

/* For a PDB, clang records its whole command line and the object's absolute path. */
static void add_codeview_flags(const FxArguments *arguments, const char *source, GPtrArray *flags)
{
    if (targets_msvc(arguments))
        fx_words_add(flags, "-mno-incremental-linker-compatible", NULL);
    else if (!has_option(arguments, FX_LIST("-gcodeview")))
        return;
    g_autofree char *base = g_path_get_basename(source);
    g_autofree char *object = fx_with_extension(base, ".o");
    fx_words_add(flags, "-gno-codeview-command-line", "-Xclang", NULL);
    g_ptr_array_add(flags, g_strconcat("-object-file-name=", object, NULL));
}

gboolean fx_reproducible_add_compile_flags(const FxArguments *arguments, FxCompiler *compiler,
                                           const char *source, GPtrArray *flags, GError **error)
{
    FxFamily family = fx_compiler_family(compiler);
    g_autofree char *headers = fx_runtime_include_folder(error);
    if (!headers || !add_date_macros(arguments, flags, error))
        return FALSE;
    if (family == FX_FAMILY_OTHER)
        return TRUE;
    add_prefix_maps(arguments, compiler, source, flags);
    add_prefix_map(arguments, headers, "fxcc", flags);
    if (family == FX_FAMILY_GCC)
        add_random_seed(arguments, source, flags);
    else
        add_codeview_flags(arguments, source, flags);
    return TRUE;
}

void fx_reproducible_respell(const FxArguments *arguments, FxArgument *source)
{
    if (!g_path_is_absolute(source->word) || !has_option(arguments, FX_LIST("-flto=thin")))
        return;
    g_autofree char *given_folder = g_path_get_dirname(source->word);
    g_autofree char *name = g_path_get_basename(source->word);
    g_autofree char *folder = fx_path_resolve(given_folder, NULL);
    g_autofree char *ancestor = fx_path_resolve(".", NULL);
    g_autoptr(GString) upward = g_string_new("./");
    for (; !fx_path_inside(folder, ancestor); *strrchr(ancestor, '/') = '\0')
        g_string_append(upward, "../");
    char *relative = g_build_filename(upward->str + (upward->len > 2 ? 2 : 0),
                                      fx_path_inside(folder, ancestor), name, NULL);
    g_ptr_array_add(arguments->words, relative);
    source->word = relative;
}

char *fx_reproducible_root(const FxUnit *unit)
{
    return fx_source_root(unit->arguments, unit->source->word);
}

gboolean fx_reproducible_finish_compile(const FxUnit *unit, GError **error)
{
    if (unit->arguments->goal != FX_GOAL_OBJECT || strcmp(unit->output, "-") == 0 ||
        !g_file_test(unit->output, G_FILE_TEST_IS_REGULAR))
        return TRUE;
    return fx_mark_object(unit->output, error);
}

/* The value of the linker's last option of this name, in the GNU or the Microsoft style. NULL if
 * there is none. */
static char *find_linker_option(const FxArguments *arguments, const char *name)
{
    g_autoptr(GPtrArray) words = fx_linker_words(arguments);
    const char *value = NULL;
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i];
        const char *start = word + strspn(word, "-/");
        if (start == word || g_ascii_strncasecmp(start, name, strlen(name)) != 0)
            continue;
        const char *rest = start + strlen(name);
        if (*rest == '=' || *rest == ':')
            value = rest + 1;
        else if (*rest == '\0')
            value = words->pdata[i + 1];
    }
    return g_strdup(value);
}

static gboolean links_with_lld(const FxArguments *arguments, const FxCompiler *compiler)
{
    g_autofree char *log = fx_scratch_path("linker-version", NULL);
    if (!log)
        return FALSE;
    g_autoptr(GPtrArray) command = fx_compiler_local_command(compiler);
    fx_arguments_select(arguments, FX_ROLE_TARGET, command);
    FX_EACH_ARGUMENT (argument, arguments)
        if (fx_matches_any(argument->name, FX_LIST("-fuse-ld=", "--ld-path=")))
            fx_argument_append(argument, command);
    fx_words_add(command, "-Wl,--version", NULL);
    fx_process_run(command, (FxStreams){"/dev/null", log, "/dev/null"});
    g_autofree char *version = fx_read_log(log);
    return strstr(version, "LLD ") != NULL;
}

/* lld writes the PDB's absolute path into the image, and the sources' into the PDB. */
static void add_pdb_flags(const FxArguments *arguments, const FxCompiler *compiler,
                          GPtrArray *flags)
{
    g_autofree char *pdb = find_linker_option(arguments, "pdb");
    if (targets_msvc(arguments))
        fx_words_add(flags, "-Wl,-pdbaltpath:%_PDB%,-pdbsourcepath:.", NULL);
    else if (pdb && links_with_lld(arguments, compiler))
        fx_words_add(flags, "-Wl,-Xlink=-pdbaltpath:%_PDB%,-Xlink=-pdbsourcepath:.", NULL);
}

/* For a DLL, gcc and clang have GNU ld derive the image base from the output's path. */
static void add_image_base_flag(const FxArguments *arguments, const FxCompiler *compiler,
                                GPtrArray *flags)
{
    if (!has_option(arguments, FX_LIST("-shared", "--shared", "-mdll")))
        return;
    g_autoptr(GPtrArray) target = fx_words_new();
    fx_arguments_select(arguments, FX_ROLE_TARGET, target);
    g_autofree char *macros = fx_compiler_macros(compiler, target);
    if (strstr(macros, "#define __MINGW32__ ") || strstr(macros, "#define __CYGWIN__ "))
        fx_words_add(flags, "-Wl,--disable-auto-image-base", NULL);
}

gboolean fx_reproducible_add_link_flags(const FxArguments *arguments, FxCompiler *compiler,
                                        GPtrArray *flags, GError **error)
{
    FxStamp stamp;
    if (!fx_stamp_choose(NULL, &stamp, error))
        return FALSE;
    if (fx_compiler_family(compiler) == FX_FAMILY_OTHER)
        return TRUE;
    /* With LTO, the link is where code and debug information are made. */
    add_prefix_maps(arguments, compiler, NULL, flags);
    if (fx_compiler_family(compiler) == FX_FAMILY_GCC)
        fx_words_add(flags, "-frandom-seed=link", NULL);
    add_image_base_flag(arguments, compiler, flags);
    add_pdb_flags(arguments, compiler, flags);
    return TRUE;
}

/* When a regular file was last changed, or -1. */
static gint64 time_of_change(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return -1;
    return status.st_ctim.tv_sec * G_GINT64_CONSTANT(1000000000) + status.st_ctim.tv_nsec;
}

/* For Windows, the compiler adds ".exe" to a name that has no suffix. The other name may be left
 * from an earlier build. */
static char *find_output(const FxArguments *arguments)
{
    const char *given = arguments->output ? arguments->output : "a.out";
    g_autofree char *with_suffix =
        g_strconcat(arguments->output ? arguments->output : "a", ".exe", NULL);
    if (time_of_change(with_suffix) > time_of_change(given))
        return g_steal_pointer(&with_suffix);
    return time_of_change(given) >= 0 ? g_strdup(given) : NULL;
}

static gboolean normalize(const char *path, const char *pdb, GError **error)
{
    FxStamp stamp;
    g_auto(FxNormalized) result = {0};
    return fx_stamp_choose(NULL, &stamp, error) && fx_normalize(path, pdb, stamp, &result, error);
}

gboolean fx_reproducible_finish_link(const FxArguments *arguments, gboolean is_partial,
                                     GError **error)
{
    g_autofree char *output = find_output(arguments);
    if (!output)
        return TRUE;
    if (is_partial)
        return fx_mark_object(output, error);
    g_autoptr(FxReader) reader = fx_reader_open(output, error);
    if (!reader || !fx_reader_matches(reader, 0, "MZ", 2))
        return reader != NULL;

    g_autofree char *pdb = find_linker_option(arguments, "pdb");
    g_autofree char *library = find_linker_option(arguments, "out-implib");
    if (normalize(output, pdb && time_of_change(pdb) >= 0 ? pdb : NULL, error) &&
        (!library || time_of_change(library) < 0 || normalize(library, NULL, error)))
        return TRUE;
    /* make would take a file that is left for a finished one. */
    fx_remove_output(output);
    return FALSE;
}
