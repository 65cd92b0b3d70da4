/* -reproducible at the link: flags that keep paths out of the image, and then its stamps. */
#include "driver/reproducible_link.h"

#include "common/patterns.h"
#include "driver/files.h"
#include "driver/link_inputs.h"
#include "driver/reproducible.h"
#include "driver/words.h"
#include "repro/marker.h"
#include "repro/normalize.h"

#include <string.h>

/* The value of the linker's last option of this name, in the GNU or the Microsoft style. Null if
 * there is none. */
static char *find_linker_option(const FxArguments *arguments, const char *name)
{
    g_autoptr(GPtrArray) words = fx_linker_words(arguments);
    const char *value = nullptr;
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

static bool links_with_lld(const FxArguments *arguments, const FxCompiler *compiler)
{
    g_autofree char *log = fx_scratch_path("linker-version", nullptr);
    if (!log)
        return false;
    g_autoptr(GPtrArray) command = fx_compiler_local_command(compiler);
    fx_arguments_select(arguments, FX_ROLE_TARGET, command);
    FX_EACH_ARGUMENT (argument, arguments)
        if (fx_matches_any(argument->name, FX_LIST("-fuse-ld=", "--ld-path=")))
            fx_argument_append(argument, command);
    fx_words_add(command, "-Wl,--version", nullptr);
    fx_process_run(command, (FxStreams){"/dev/null", log, "/dev/null"});
    g_autofree char *version = fx_text_or_empty(log);
    return strstr(version, "LLD ") != nullptr;
}

/* lld writes the PDB's absolute path into the image, and the sources' into the PDB. */
static void add_pdb_flags(const FxArguments *arguments, const FxCompiler *compiler,
                          GPtrArray *flags)
{
    g_autofree char *pdb = find_linker_option(arguments, "pdb");
    if (fx_reproducible_targets_msvc(arguments))
        fx_words_add(flags, "-Wl,-pdbaltpath:%_PDB%,-pdbsourcepath:.", nullptr);
    else if (pdb && links_with_lld(arguments, compiler))
        fx_words_add(flags, "-Wl,-Xlink=-pdbaltpath:%_PDB%,-Xlink=-pdbsourcepath:.", nullptr);
}

/* For a DLL, gcc and clang have GNU ld derive the image base from the output's path. */
static void add_image_base_flag(const FxArguments *arguments, const FxCompiler *compiler,
                                GPtrArray *flags)
{
    if (!fx_arguments_match(arguments, FX_LIST("-shared", "--shared", "-mdll")))
        return;
    g_autoptr(GPtrArray) target = fx_words_new();
    fx_arguments_select(arguments, FX_ROLE_TARGET, target);
    g_autofree char *macros = fx_compiler_macros(compiler, target);
    if (strstr(macros, "#define __MINGW32__ ") || strstr(macros, "#define __CYGWIN__ "))
        fx_words_add(flags, "-Wl,--disable-auto-image-base", nullptr);
}

bool fx_reproducible_add_link_flags(const FxArguments *arguments, FxCompiler *compiler,
                                    GPtrArray *flags, GError **error)
{
    FxStamp stamp;
    if (!fx_stamp_choose(nullptr, &stamp, error))
        return false;
    if (fx_compiler_family(compiler) == FX_FAMILY_OTHER)
        return true;
    /* With LTO, the link is where code and debug information are made. */
    fx_reproducible_add_prefix_maps(arguments, compiler, nullptr, flags);
    if (fx_compiler_family(compiler) == FX_FAMILY_GCC)
        fx_words_add(flags, "-frandom-seed=link", nullptr);
    add_image_base_flag(arguments, compiler, flags);
    add_pdb_flags(arguments, compiler, flags);
    return true;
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
        g_strconcat(arguments->output ? arguments->output : "a", ".exe", nullptr);
    if (time_of_change(with_suffix) > time_of_change(given))
        return g_steal_pointer(&with_suffix);
    return time_of_change(given) >= 0 ? g_strdup(given) : nullptr;
}

static bool normalize(const char *path, const char *pdb, GError **error)
{
    FxStamp stamp;
    g_auto(FxNormalized) result = {};
    return fx_stamp_choose(nullptr, &stamp, error) &&
           fx_normalize(path, pdb, stamp, &result, error);
}

bool fx_reproducible_finish_link(const FxArguments *arguments, bool is_partial, GError **error)
{
    g_autofree char *output = find_output(arguments);
    if (!output)
        return true;
    if (is_partial)
        return fx_mark_object(output, error);
    g_autoptr(FxReader) reader = fx_reader_open(output, error);
    if (!reader || !fx_reader_matches(reader, 0, "MZ", 2))
        return reader != nullptr;

    g_autofree char *pdb = find_linker_option(arguments, "pdb");
    g_autofree char *library = find_linker_option(arguments, "out-implib");
    if (normalize(output, pdb && time_of_change(pdb) >= 0 ? pdb : nullptr, error) &&
        (!library || time_of_change(library) < 0 || normalize(library, nullptr, error)))
        return true;
    /* make would take a file that is left for a finished one. */
    fx_remove_output(output);
    return false;
}
