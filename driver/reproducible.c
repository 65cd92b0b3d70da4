/* -reproducible: flags that keep folders, dates and random numbers out of what is compiled. */
#include "driver/reproducible.h"

#include "common/paths.h"
#include "common/patterns.h"
#include "driver/files.h"
#include "driver/runtime.h"
#include "driver/source_root.h"
#include "driver/words.h"
#include "repro/marker.h"
#include "repro/stamp.h"

#include <string.h>

bool fx_reproducible_targets_msvc(const FxArguments *arguments)
{
    FX_EACH_ARGUMENT (argument, arguments)
        if (argument->role == FX_ROLE_TARGET &&
            fx_matches_any(argument->value, FX_LIST("*-msvc*", "*-windows", "*-win32")))
            return true;
    return false;
}

/* Whether the user gave `option`, such as "-fdebug-prefix-map=", for `folder` or one above it. */
static bool is_mapped_by(const FxArguments *arguments, const char *option, const char *folder)
{
    FX_EACH_ARGUMENT (argument, arguments) {
        if (!g_str_has_prefix(argument->word, option))
            continue;
        const char *map = argument->word + strlen(option);
        const char *end = strrchr(map, '=');
        if (end && strncmp(folder, map, (gsize)(end - map)) == 0)
            return true;
    }
    return false;
}

/* Compilers disagree on which of two maps wins, so ours keeps out of the way of the user's. */
static void add_prefix_map(const FxArguments *arguments, const char *folder, const char *name,
                           GPtrArray *flags)
{
    static const char file[] = "-ffile-prefix-map=", debug[] = "-fdebug-prefix-map=",
                      macro[] = "-fmacro-prefix-map=";
    bool has_debug = is_mapped_by(arguments, debug, folder);
    bool has_macro = is_mapped_by(arguments, macro, folder);
    if (is_mapped_by(arguments, file, folder) || (has_debug && has_macro))
        return;
    const char *option = has_debug ? macro : has_macro ? debug : file;
    g_ptr_array_add(flags, g_strconcat(option, folder, "=", name, nullptr));
}

/* The longest folder comes last, and so wins in every compiler. */
void fx_reproducible_add_prefix_maps(const FxArguments *arguments, FxCompiler *compiler,
                                     const char *source, GPtrArray *flags)
{
    bool is_clang = fx_compiler_family(compiler) == FX_FAMILY_CLANG;
    g_autoptr(GPtrArray) folders = fx_source_folder_spellings(arguments, source);
    if (is_clang)
        fx_words_add(flags, "-Qunused-arguments", nullptr);
    for (guint i = 0; i < folders->len; i++) {
        char *folder = folders->pdata[i];
        /* clang splits a map at its first '=', so it cannot map a name that has one. */
        if (is_clang && strchr(folder, '=')) {
            fx_words_add(flags, "-ffile-compilation-dir=.", nullptr);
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
static bool add_date_macros(const FxArguments *arguments, GPtrArray *flags, GError **error)
{
    FxStamp stamp;
    if (!fx_stamp_choose(nullptr, &stamp, error))
        return false;
    FxDateMacros macros = fx_date_macros(stamp.seconds);
    fx_words_add(flags, "-Wno-builtin-macro-redefined", nullptr);
    add_date_macro(arguments, "__DATE__", macros.date, flags);
    add_date_macro(arguments, "__TIME__", macros.time, flags);
    add_date_macro(arguments, "__TIMESTAMP__", macros.timestamp, flags);
    return true;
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
    g_ptr_array_add(flags, g_strconcat("-frandom-seed=", name ? name : base, nullptr));
}

/* For a PDB, clang records its whole command line and the object's absolute path. */
static void add_codeview_flags(const FxArguments *arguments, const char *source, GPtrArray *flags)
{
    if (fx_reproducible_targets_msvc(arguments))
        fx_words_add(flags, "-mno-incremental-linker-compatible", nullptr);
    else if (!fx_arguments_match(arguments, FX_LIST("-gcodeview")))
        return;
    g_autofree char *base = g_path_get_basename(source);
    g_autofree char *object = fx_with_extension(base, ".o");
    fx_words_add(flags, "-gno-codeview-command-line", "-Xclang", nullptr);
    g_ptr_array_add(flags, g_strconcat("-object-file-name=", object, nullptr));
}

bool fx_reproducible_add_compile_flags(const FxArguments *arguments, FxCompiler *compiler,
                                       const char *source, GPtrArray *flags, GError **error)
{
    FxFamily family = fx_compiler_family(compiler);
    g_autofree char *headers = fx_runtime_include_folder(error);
    if (!headers || !add_date_macros(arguments, flags, error))
        return false;
    if (family == FX_FAMILY_OTHER)
        return true;
    fx_reproducible_add_prefix_maps(arguments, compiler, source, flags);
    add_prefix_map(arguments, headers, "fxcc", flags);
    if (family == FX_FAMILY_GCC)
        add_random_seed(arguments, source, flags);
    else
        add_codeview_flags(arguments, source, flags);
    return true;
}

void fx_reproducible_respell(const FxArguments *arguments, FxArgument *source)
{
    if (!g_path_is_absolute(source->word) || !fx_arguments_match(arguments, FX_LIST("-flto=thin")))
        return;
    g_autofree char *given_folder = g_path_get_dirname(source->word);
    g_autofree char *name = g_path_get_basename(source->word);
    g_autofree char *folder = fx_path_resolve(given_folder, nullptr);
    g_autofree char *ancestor = fx_path_resolve(".", nullptr);
    g_autoptr(GString) upward = g_string_new("./");
    for (; !fx_path_inside(folder, ancestor); *strrchr(ancestor, '/') = '\0')
        g_string_append(upward, "../");
    char *relative = g_build_filename(upward->str + (upward->len > 2 ? 2 : 0),
                                      fx_path_inside(folder, ancestor), name, nullptr);
    g_ptr_array_add(arguments->words, relative);
    source->word = relative;
}

char *fx_reproducible_root(const FxUnit *unit)
{
    return fx_source_root(unit->arguments, unit->source->word);
}

bool fx_reproducible_finish_compile(const FxUnit *unit, GError **error)
{
    if (unit->arguments->goal != FX_GOAL_OBJECT || strcmp(unit->output, "-") == 0 ||
        !g_file_test(unit->output, G_FILE_TEST_IS_REGULAR))
        return true;
    return fx_mark_object(unit->output, error);
}
