/* Builds the runtimes and keeps them. An entry of the cache is named by a hash of all that decides
 * its contents, and arrives by one rename, so parallel builds need no lock. */
#include "driver/runtime.h"

#include "common/embedded.h"
#include "common/error.h"
#include "common/patterns.h"
#include "driver/files.h"
#include "driver/process.h"
#include "driver/response.h"
#include "driver/words.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#define HEADER_FOLDER "runtime/include"

extern const FxEmbeddedFile fx_runtime_sources[];

static const char *const runtime_names[] = {
    [FX_RUNTIME_COVERAGE] = "fxcov",
    [FX_RUNTIME_SANITIZER] = "fxsan",
};

static bool make_usable(const char *folder)
{
    return g_mkdir_with_parents(folder, 0700) == 0 && access(folder, W_OK | X_OK) == 0;
}

/* In a shared folder, someone else may have made the name first. */
static bool is_ours_alone(const char *folder)
{
    struct stat status;
    return lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

char *fx_runtime_cache_folder()
{
    const char *chosen = g_getenv("FXCC_CACHE_DIR");
    if (chosen && chosen[0] != '\0' && make_usable(chosen))
        return g_canonicalize_filename(chosen, nullptr);
    /* A home that does not exist, such as /nonexistent, is not ours to make. */
    g_autofree char *usual = g_build_filename(g_get_user_cache_dir(), "fxcc", nullptr);
    g_autofree char *home = g_path_get_dirname(g_get_user_cache_dir());
    if (g_path_is_absolute(usual) && g_file_test(home, G_FILE_TEST_IS_DIR) && make_usable(usual))
        return g_steal_pointer(&usual);
    g_autofree char *shared = g_strdup_printf("%s/fxcc-cache-%u", g_get_tmp_dir(), geteuid());
    mkdir(shared, 0700);
    return is_ours_alone(shared) && make_usable(shared) ? g_canonicalize_filename(shared, nullptr)
                                                        : nullptr;
}

/* The path for the entry `name` that `key` and the runtimes' sources decide. */
static char *entry_path(const char *key, const char *name, GError **error)
{
    XXH64_hash_t hash = XXH3_64bits(key, strlen(key));
    for (const FxEmbeddedFile *file = fx_runtime_sources; file->name; file++)
        hash = XXH3_64bits_withSeed(file->bytes, file->size, hash);
    g_autofree char *folder = fx_runtime_cache_folder();
    g_autofree char *relative =
        g_strdup_printf("%s-%016llx/%s", FXCC_VERSION, (unsigned long long)hash, name);
    return folder ? g_build_filename(folder, relative, nullptr) : fx_scratch_path(relative, error);
}

static bool write_file(const char *path, const char *bytes, gsize size, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fx_fail(error, "%s: %s; set FXCC_CACHE_DIR", folder, g_strerror(errno));
    return g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, 0666,
                                    error);
}

/* Writes the sources whose names start with `prefix`, and that are not there yet, below `root`. */
static bool unpack(const char *root, const char *prefix, GError **error)
{
    for (const FxEmbeddedFile *file = fx_runtime_sources; file->name; file++) {
        if (!g_str_has_prefix(file->name, prefix))
            continue;
        g_autofree char *path = g_build_filename(root, file->name + strlen(prefix), nullptr);
        if (!g_file_test(path, G_FILE_TEST_EXISTS) &&
            !write_file(path, file->bytes, file->size, error))
            return false;
    }
    return true;
}

char *fx_runtime_include_folder(GError **error)
{
    /* An installed copy lasts, which matters since dependency files name it. */
    g_autofree char *folder = fx_beside_self("../share/fxcc/include");
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        return g_steal_pointer(&folder);
    g_autofree char *cached = entry_path("", "include", error);
    return cached && unpack(cached, HEADER_FOLDER "/", error) ? g_steal_pointer(&cached) : nullptr;
}

bool fx_runtime_add_include_flags(GPtrArray *flags, GError **error)
{
    g_autofree char *folder = fx_runtime_include_folder(error);
    if (folder)
        fx_words_add(flags, "-isystem", folder, nullptr);
    return folder != nullptr;
}

/* The marker lets a later link see that this runtime is among its inputs already. */
static char *write_unit(const char *root, const char *name, GError **error)
{
    g_autofree char *path = g_strdup_printf("%s/%s-runtime.c", root, name);
    g_autofree char *text =
        g_strdup_printf("#include \"runtime/%s.c\"\n"
                        "static const char __fxcc_has_%s __attribute__((__used__)) = 1;\n",
                        name, name);
    return write_file(path, text, strlen(text), error) ? g_steal_pointer(&path) : nullptr;
}

static bool build(const char *name, const FxCompiler *compiler, const GPtrArray *flags,
                  const char *path, GError **error)
{
    g_autofree char *root = fx_scratch_path(name, error);
    g_autofree char *unit =
        root && unpack(root, "", error) ? write_unit(root, name, error) : nullptr;
    if (!unit)
        return false;
    g_autofree char *object = fx_with_extension(unit, ".o");
    g_autofree char *log = fx_with_extension(unit, ".log");
    g_autofree char *macros = fx_compiler_macros(compiler, flags);
    g_autoptr(GPtrArray) command = fx_compiler_local_command(compiler);
    fx_words_extend(command, flags);
    /* Windows has no such option, and a bare-metal link may have no place for a GOT. */
    if (strstr(macros, "#define __unix__ ") && !strstr(macros, "#define _WIN32 "))
        fx_words_add(command, "-fPIC", nullptr);
    /* The runtime may run before the thread pointer, which leads to the stack's canary, is set. */
    fx_words_add(command, "-O2", "-w", "-fno-stack-protector", "-I", root, "-c", "-o", object,
                 "-xc", unit, nullptr);
    if (fx_process_run(command, (FxStreams){"/dev/null", "/dev/null", log}) != 0) {
        g_autofree char *said = fx_text_or_empty(log);
        g_autofree char *words = g_strjoinv(" ", (char **)command->pdata);
        return fx_fail(error, "cannot build the %s runtime for this target:\n%s\n%s", name, words,
                       g_strchomp(said));
    }
    g_autofree char *bytes = nullptr;
    gsize size = 0;
    return g_file_get_contents(object, &bytes, &size, error) &&
           write_file(path, bytes, size, error);
}

static GPtrArray *target_flags(FxRuntime runtime, const FxArguments *arguments)
{
    GPtrArray *flags = fx_words_new();
    /* What -march=native means is not in the key, and a cache may move to another machine. */
    FX_EACH_ARGUMENT (argument, arguments)
        if (argument->role & (FX_ROLE_TARGET | FX_ROLE_SYSTEM_PATH) &&
            !fx_matches_any(argument->word, FX_LIST("-m*=native", "-masm=*")))
            fx_argument_append(argument, flags);
    /* The runtime then makes do with as much of the C library as the link has. */
    if (runtime == FX_RUNTIME_COVERAGE &&
        fx_arguments_match(arguments, FX_LIST("-nostdlib", "-nodefaultlibs", "-nolibc")))
        fx_words_add(flags, "-ffreestanding", nullptr);
    return flags;
}

static bool names_relative_path(const FxArguments *arguments)
{
    FX_EACH_ARGUMENT (argument, arguments)
        if (argument->role & (FX_ROLE_TARGET | FX_ROLE_SYSTEM_PATH) &&
            !g_path_is_absolute(argument->value) &&
            g_file_test(argument->value, G_FILE_TEST_EXISTS))
            return true;
    return false;
}

char *fx_runtime_object(FxRuntime runtime, const FxCompiler *compiler, const FxArguments *arguments,
                        GError **error)
{
    g_autoptr(GPtrArray) flags = target_flags(runtime, arguments);
    g_autofree char *identity = fx_compiler_identity(compiler);
    g_autofree char *quoted_flags = fx_response_format((char *const *)flags->pdata);
    g_autofree char *working = names_relative_path(arguments) ? g_get_current_dir() : nullptr;
    g_autofree char *key = g_strconcat(identity, quoted_flags, working, nullptr);
    g_autofree char *name = g_strconcat(runtime_names[runtime], "-runtime.o", nullptr);
    g_autofree char *path = entry_path(key, name, error);
    if (!path || (!g_file_test(path, G_FILE_TEST_EXISTS) &&
                  !build(runtime_names[runtime], compiler, flags, path, error)))
        return nullptr;
    return g_steal_pointer(&path);
}
