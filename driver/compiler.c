/* Finds the user's compiler, and tells which kind it is. */
#include "driver/compiler.h"

#include "common/error.h"
#include "common/patterns.h"
#include "driver/files.h"
#include "driver/process.h"
#include "driver/words.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const clang_names[] = {"clang", "clang-[0-9]*", nullptr};
static const char *const gcc_names[] = {"g[c+][c+]", "g[c+][c+]-[0-9]*", "*-*-g[c+][c+]",
                                        "*-*-g[c+][c+]-*", nullptr};

static bool is_self(const struct stat *file)
{
    struct stat self;
    return stat("/proc/self/exe", &self) == 0 && self.st_dev == file->st_dev &&
           self.st_ino == file->st_ino;
}

/* The first program called `name` that is not fxcc, or null. Tells whether fxcc came before it. */
static char *locate(const char *name, bool *passed_self)
{
    const char *search = g_getenv("PATH") ? g_getenv("PATH") : "/bin:/usr/bin";
    g_auto(GStrv) folders = g_strsplit(strchr(name, '/') ? ":" : search, ":", -1);
    *passed_self = false;
    for (guint i = 0; folders[i]; i++) {
        g_autofree char *path = g_build_filename(folders[i], name, nullptr);
        struct stat file;
        if (stat(path, &file) != 0 || !S_ISREG(file.st_mode) || access(path, X_OK) != 0)
            continue;
        if (!is_self(&file))
            return g_steal_pointer(&path);
        *passed_self = true;
    }
    return nullptr;
}

/* A word stays as it was typed, since compilers print their name, unless it would lead back here.
 * `fxcc fxcc gcc` arises when fxcc is both CMake's compiler and its launcher. */
static void add_word(GPtrArray *words, const char *word)
{
    bool passed_self = false;
    g_autofree char *path = locate(word, &passed_self);
    if (!passed_self)
        fx_words_add(words, word, nullptr);
    else if (path && !fx_matches_any(path, FX_LIST("*/fxcc")))
        fx_words_add(words, path, nullptr);
}

static bool add_default(GPtrArray *words, GError **error)
{
    const char *chosen = g_getenv("FXCC_CC");
    g_auto(GStrv) split = nullptr;
    if (chosen && g_file_test(chosen, G_FILE_TEST_IS_REGULAR)) {
        add_word(words, chosen);
    } else if (chosen && chosen[strspn(chosen, " \t")] != '\0') {
        if (!g_shell_parse_argv(chosen, nullptr, &split, error)) {
            g_prefix_error(error, "FXCC_CC: ");
            return false;
        }
        for (guint i = 0; split[i]; i++)
            add_word(words, split[i]);
    }
    if (words->len == 0)
        add_word(words, "cc");
    bool passed_self = false;
    g_autofree char *path = words->len > 0 ? locate(words->pdata[0], &passed_self) : nullptr;
    return path || fx_fail(error,
                           "%s: no such compiler; name one first on the command line, or "
                           "in FXCC_CC",
                           words->len > 0 ? (char *)words->pdata[0] : "cc");
}

FxCompiler *fx_compiler_find(const FxArguments *arguments, GError **error)
{
    g_autoptr(FxCompiler) compiler = g_new0(FxCompiler, 1);
    compiler->words = fx_words_new();
    for (guint i = 0; i < arguments->compiler->len; i++)
        add_word(compiler->words, arguments->compiler->pdata[i]);
    /* Through a link that is called gcc, fxcc stands in for the next gcc on the PATH. */
    g_autofree char *own_name = g_path_get_basename(g_get_prgname());
    if (compiler->words->len == 0 && !strstr(own_name, "fxcc") && !g_getenv("FXCC_CC"))
        add_word(compiler->words, own_name);
    if (compiler->words->len == 0 && !add_default(compiler->words, error))
        return nullptr;
    return g_steal_pointer(&compiler);
}

void fx_compiler_free(FxCompiler *compiler)
{
    g_ptr_array_unref(compiler->words);
    g_free(compiler);
}

GPtrArray *fx_compiler_command(const FxCompiler *compiler)
{
    GPtrArray *command = fx_words_new();
    fx_words_extend(command, compiler->words);
    return command;
}

GPtrArray *fx_compiler_local_command(const FxCompiler *compiler)
{
    GPtrArray *command = fx_compiler_command(compiler);
    while (command->len > 1) {
        g_autofree char *name = g_path_get_basename(command->pdata[0]);
        if (!fx_matches_any(name, FX_LIST("ccache", "sccache", "distcc", "icecc")))
            break;
        g_ptr_array_remove_index(command, 0);
    }
    return command;
}

char *fx_compiler_macros(const FxCompiler *compiler, const GPtrArray *flags)
{
    g_autofree char *log = fx_scratch_path("macros", nullptr);
    if (!log)
        return g_strdup("");
    g_autoptr(GPtrArray) command = fx_compiler_local_command(compiler);
    fx_words_extend(command, flags);
    fx_words_add(command, "-E", "-dM", "-xc", "-", nullptr);
    fx_process_run(command, (FxStreams){"/dev/null", log, "/dev/null"});
    return fx_text_or_empty(log);
}

/* The file that `word` runs, with links followed, or null. */
static char *resolve(const char *word)
{
    bool passed_self = false;
    g_autofree char *path = locate(word, &passed_self);
    return path ? realpath(path, nullptr) : nullptr;
}

/* Whether the real file of the last word has a name that matches one of the `patterns`. */
static bool is_called(const FxCompiler *compiler, const char *const *patterns)
{
    g_autofree char *path = resolve(compiler->words->pdata[compiler->words->len - 1]);
    return path && fx_matches_any(strrchr(path, '/') + 1, patterns);
}

bool fx_compiler_is_bare_clang(const FxCompiler *compiler)
{
    return compiler->words->len == 1 && compiler->family == FX_FAMILY_CLANG &&
           is_called(compiler, clang_names);
}

/* The name tells for the usual compilers, and saves starting one to ask. */
static FxFamily find_family(const FxCompiler *compiler)
{
    if (is_called(compiler, clang_names))
        return FX_FAMILY_CLANG;
    if (is_called(compiler, gcc_names))
        return FX_FAMILY_GCC;
    g_autoptr(GPtrArray) no_flags = fx_words_new();
    g_autofree char *macros = fx_compiler_macros(compiler, no_flags);
    if (strstr(macros, "#define __clang__ "))
        return FX_FAMILY_CLANG;
    return strstr(macros, "#define __GNUC__ ") && !strstr(macros, "#define __TINYC__ ")
               ? FX_FAMILY_GCC
               : FX_FAMILY_OTHER;
}

FxFamily fx_compiler_family(FxCompiler *compiler)
{
    if (compiler->family == FX_FAMILY_UNKNOWN)
        compiler->family = find_family(compiler);
    return compiler->family;
}

char *fx_compiler_identity(const FxCompiler *compiler)
{
    g_autoptr(GPtrArray) command = fx_compiler_local_command(compiler);
    GString *identity = g_string_new(nullptr);
    for (guint i = 0; i < command->len; i++) {
        /* The word counts too: one clang serves each target whose name it is called by. */
        g_string_append_printf(identity, "%s\n", (char *)command->pdata[i]);
        g_autofree char *path = resolve(command->pdata[i]);
        struct stat file;
        if (path && stat(path, &file) == 0)
            g_string_append_printf(identity, "%s %lld %lld\n", path, (long long)file.st_size,
                                   (long long)file.st_mtime);
    }
    return g_string_free(identity, false);
}
