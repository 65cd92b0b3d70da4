/* One source to compile, and the commands that read its original text. */
#include "driver/unit.h"

#include "common/error.h"
#include "driver/files.h"
#include "driver/reproducible.h"
#include "driver/runtime.h"
#include "driver/words.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool copy_stdin(FxUnit *unit, const GString *text, GError **error)
{
    unit->stdin_copy = fx_unit_path(unit, "stdin");
    return g_file_set_contents_full(unit->stdin_copy, text->str, (gssize)text->len,
                                    G_FILE_SET_CONTENTS_NONE, 0600, error);
}

static GString *read_stdin()
{
    GString *text = g_string_new(nullptr);
    char block[BUFSIZ];
    for (gsize size; (size = fread(block, 1, sizeof block, stdin)) > 0;)
        g_string_append_len(text, block, (gssize)size);
    return text;
}

static char *default_output(const FxUnit *unit, const char *extension)
{
    g_autofree char *name = g_path_get_basename(unit->source->word);
    return fx_with_extension(name, extension);
}

static char *choose_output(const FxUnit *unit)
{
    const FxArguments *arguments = unit->arguments;
    bool is_text = arguments->goal == FX_GOAL_ASSEMBLY;
    const char *native = is_text ? ".s" : ".o";
    const char *of_llvm = is_text ? ".ll" : ".bc";
    g_autofree char *name =
        default_output(unit, fx_arguments_find(arguments, "-emit-llvm") ? of_llvm : native);
    if (arguments->goal == FX_GOAL_LINK)
        return fx_unit_path(unit, name);
    return g_strdup(arguments->output ? arguments->output : name);
}

FxUnit *fx_unit_new(const FxArguments *arguments, FxCompiler *compiler, const FxArgument *source,
                    const FxOptions *options, guint index, GError **error)
{
    /* Read before signals are held, so that Ctrl-C works on a terminal. */
    g_autoptr(GString) input = fx_argument_is_stdin(source) ? read_stdin() : nullptr;
    g_autoptr(FxUnit) unit = g_new(FxUnit, 1);
    *unit = (FxUnit){arguments, compiler, source, *options, .added = fx_words_new()};
    g_autofree char *name = g_strdup_printf("%u", index);
    unit->folder = fx_scratch_path(name, error);
    if (!unit->folder)
        return nullptr;
    if (mkdir(unit->folder, 0700) != 0) {
        fx_fail(error, "%s: %s", unit->folder, g_strerror(errno));
        return nullptr;
    }
    unit->output = choose_output(unit);
    if ((input && !copy_stdin(unit, input, error)) ||
        (fx_options_any(options) && !fx_runtime_add_include_flags(unit->added, error)) ||
        (options->reproducible &&
         !fx_reproducible_add_compile_flags(arguments, compiler, source->word, unit->added, error)))
        return nullptr;
    if (options->coverage)
        fx_words_add(unit->added, "-D__FXCC_COVERAGE__=1", nullptr); /* for <fxcov.h> */
    return g_steal_pointer(&unit);
}

void fx_unit_free(FxUnit *unit)
{
    g_free(unit->folder);
    g_free(unit->output);
    g_free(unit->stdin_copy);
    g_ptr_array_unref(unit->added);
    g_free(unit);
}

char *fx_unit_path(const FxUnit *unit, const char *name)
{
    return g_build_filename(unit->folder, name, nullptr);
}

void fx_unit_add_flags(const FxUnit *unit, FxRole roles, GPtrArray *command)
{
    /* Ours come first, so that the user's win. */
    fx_words_extend(command, unit->added);
    fx_arguments_select(unit->arguments, roles, command);
}

static bool has(const FxUnit *unit, const char *name)
{
    return fx_arguments_find(unit->arguments, name) != nullptr;
}

void fx_unit_add_dependencies(const FxUnit *unit, GPtrArray *command)
{
    const FxArguments *arguments = unit->arguments;
    FxFamily family = fx_compiler_family(unit->compiler);
    if (family == FX_FAMILY_OTHER)
        return;
    fx_arguments_select(arguments, FX_ROLE_DEPENDENCY, command);
    bool asked = has(unit, "-MD") || has(unit, "-MMD");
    /* clang takes -Wp,-MD,FILE for -MD -MF FILE. gcc does not, and then ignores -o. */
    bool asked_within = has(unit, "-Wp,-MD,") || has(unit, "-Wp,-MMD,");
    if (asked && !has(unit, "-MF") && !(asked_within && family == FX_FAMILY_CLANG)) {
        g_autofree char *file = arguments->output ? fx_with_extension(arguments->output, ".d")
                                                  : default_output(unit, ".d");
        bool of_a_out = family == FX_FAMILY_GCC && arguments->goal == FX_GOAL_LINK &&
                        !arguments->output && strcmp(file, "a.d") != 0;
        g_ptr_array_add(command, g_strconcat("-MF", of_a_out ? "a-" : "", file, nullptr));
    }
    bool names_output = asked || (asked_within && family == FX_FAMILY_CLANG);
    if (names_output && arguments->output && !has(unit, "-MT") && !has(unit, "-MQ"))
        fx_words_add(command, "-MQ", arguments->output, nullptr);
    else if (names_output && !has(unit, "-MT") && !has(unit, "-MQ") &&
             !fx_argument_is_stdin(unit->source)) {
        g_autofree char *target = default_output(unit, ".o");
        fx_words_add(command, "-MQ", target, nullptr);
    }
}

void fx_ignore_dependency_variables(GPtrArray *command)
{
    static const char *const prefix[] = {"env", "-uDEPENDENCIES_OUTPUT", "-uSUNPRO_DEPENDENCIES"};
    if (!g_getenv("DEPENDENCIES_OUTPUT") && !g_getenv("SUNPRO_DEPENDENCIES"))
        return;
    for (int i = 0; i < (int)G_N_ELEMENTS(prefix); i++)
        g_ptr_array_insert(command, i, g_strdup(prefix[i]));
}

void fx_unit_add_source(const FxUnit *unit, GPtrArray *command)
{
    if (unit->source->language)
        fx_words_add(command, "-x", unit->source->language, nullptr);
    fx_argument_append(unit->source, command);
}

/* gcc 11 and clang 17 began to name side outputs after the program, through -dumpdir. */
static bool takes_dump_prefix(FxCompiler *compiler)
{
    g_autoptr(GPtrArray) no_flags = fx_words_new();
    g_autofree char *macros = fx_compiler_macros(compiler, no_flags);
    bool is_clang = fx_compiler_family(compiler) == FX_FAMILY_CLANG;
    const char *name = is_clang ? "#define __clang_major__ " : "#define __GNUC__ ";
    const char *major = strstr(macros, name);
    return major && g_ascii_strtoull(major + strlen(name), nullptr, 10) >= (is_clang ? 17U : 11U);
}

void fx_unit_add_output(const FxUnit *unit, GPtrArray *command)
{
    const FxArguments *arguments = unit->arguments;
    fx_words_add(command, arguments->goal == FX_GOAL_ASSEMBLY ? "-S" : "-c", "-o", unit->output,
                 nullptr);
    /* Side outputs are named after the object, which here is a temporary one. */
    bool has_side_output =
        fx_arguments_have(arguments, FX_ROLE_SIDE_OUTPUT) || has(unit, "-save-temps");
    if (arguments->goal == FX_GOAL_LINK && has_side_output && !has(unit, "-dumpdir") &&
        takes_dump_prefix(unit->compiler)) {
        g_autofree char *prefix =
            g_strconcat(arguments->output ? arguments->output : "a", "-", nullptr);
        fx_words_add(command, "-dumpdir", prefix, nullptr);
    }
}

FxRole fx_unit_original_roles(const FxUnit *unit)
{
    /* clang warns of link options on a line that does not link. */
    return FX_ROLES_EVERY_STEP | FX_ROLES_READING | FX_ROLE_WARNING | FX_ROLE_MESSAGE |
           (unit->arguments->goal == FX_GOAL_LINK ? 0 : FX_ROLE_LINKER);
}

GPtrArray *fx_unit_preprocess_command(const FxUnit *unit)
{
    GPtrArray *command = fx_compiler_local_command(unit->compiler);
    /* Warning options count here too: they decide what is an error. */
    fx_unit_add_flags(unit, FX_ROLES_EVERY_STEP | FX_ROLES_READING | FX_ROLE_WARNING, command);
    if (fx_compiler_family(unit->compiler) == FX_FAMILY_CLANG)
        fx_words_add(command, "-Qunused-arguments", "-w", nullptr);
    fx_unit_add_dependencies(unit, command);
    fx_words_add(command, "-E", "-dD", nullptr);
    /* Taken for what it is, a .i file would not be preprocessed at all. */
    if (unit->source->kind == FX_INPUT_C)
        fx_words_add(command, "-xc", unit->source->word, nullptr);
    else
        fx_unit_add_source(unit, command);
    return command;
}

GPtrArray *fx_unit_plain_command(const FxUnit *unit)
{
    GPtrArray *command = fx_compiler_command(unit->compiler);
    fx_unit_add_flags(unit, fx_unit_original_roles(unit) | FX_ROLES_WRITING | FX_ROLE_WHOLE_RUN,
                      command);
    if (fx_compiler_family(unit->compiler) == FX_FAMILY_OTHER)
        fx_arguments_select(unit->arguments, FX_ROLE_DEPENDENCY, command);
    fx_unit_add_output(unit, command);
    fx_unit_add_source(unit, command);
    return command;
}

FxStatus fx_unit_compile_plain(const FxUnit *unit)
{
    g_autoptr(GPtrArray) command = fx_unit_plain_command(unit);
    fx_unit_add_dependencies(unit, command);
    return fx_process_run(command, (FxStreams){.input = unit->stdin_copy});
}
