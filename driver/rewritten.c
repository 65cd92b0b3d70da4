/* The commands that make a unit's rewritten text, and that compile it. */
#include "driver/rewritten.h"

#include "driver/diagnostics.h"
#include "driver/files.h"
#include "driver/reproducible.h"
#include "driver/words.h"

#include <string.h>
#include <sys/resource.h>

#define COMPILER_STACK_BYTES ((rlim_t)64 << 20)

static void add_joined(GPtrArray *command, const char *option, const char *value)
{
    if (value)
        g_ptr_array_add(command, g_strconcat(option, value, nullptr));
}

GPtrArray *fx_rewritten_make_command(const FxUnit *unit, const char *path)
{
    const FxOptions *options = &unit->options;
    GPtrArray *command = fx_words_new();
    g_ptr_array_add(command, fx_beside_self("fxcc-rewrite"));
    if (options->coverage) {
        fx_words_add(command, "--coverage", nullptr);
        fx_words_add_if(command, options->atomic, "--atomic");
        fx_words_add_if(command, options->mcdc, "--mcdc");
        fx_words_add_if(command, options->plain, "--plain");
    }
    g_autofree char *checks = options->checks ? fx_checks_to_list(options->checks) : nullptr;
    g_autofree char *root = options->reproducible ? fx_reproducible_root(unit) : nullptr;
    add_joined(command, "--sanitize=", checks);
    add_joined(command, "--root=", root);
    add_joined(command, "--source=", unit->stdin_copy);
    add_joined(command, "--output=", path);
    fx_words_add(command, "-", "--", nullptr);
    fx_unit_add_flags(unit, FX_ROLES_EVERY_STEP | FX_ROLE_WARNING, command);
    /* Without the C library's start-up, a program has no thread-local storage. */
    if (fx_arguments_match(unit->arguments, FX_LIST("-nostdlib", "-nostartfiles")))
        fx_words_add(command, "-nostartfiles", nullptr);
    return command;
}

/* Inline assembly's .incbin and .include search the -I folders. */
static void add_assembler_path(const FxUnit *unit, GPtrArray *command)
{
    bool is_clang = fx_compiler_family(unit->compiler) == FX_FAMILY_CLANG;
    FX_EACH_ARGUMENT (argument, unit->arguments) {
        if (argument->role != FX_ROLE_PREPROCESSOR || strcmp(argument->name, "-I") != 0)
            continue;
        fx_words_add_if(command, is_clang, "-Xclang");
        add_joined(command, "-I", argument->value);
    }
}

/* Probes and checks add brackets, so text that was within clang's limit, or the user's own, may
 * pass it or overflow clang's stack. gcc enlarges its stack by itself. */
static void allow_deeper_nesting(GPtrArray *command)
{
    fx_words_add(command, "-fbracket-depth=60000", nullptr);
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur < COMPILER_STACK_BYTES) {
        stack.rlim_cur = MIN(stack.rlim_max, COMPILER_STACK_BYTES);
        setrlimit(RLIMIT_STACK, &stack);
    }
}

GPtrArray *fx_rewritten_compile_command(const FxUnit *unit, const char *path)
{
    GPtrArray *command = fx_compiler_command(unit->compiler);
    fx_ignore_dependency_variables(command);
    bool is_clang = fx_compiler_family(unit->compiler) == FX_FAMILY_CLANG;
    /* clang would expand `unix` and `linux` a second time. */
    if (is_clang)
        fx_words_add(command, "-undef", "-Qunused-arguments", nullptr);
    fx_unit_add_flags(unit, FX_ROLES_EVERY_STEP | FX_ROLES_WRITING, command);
    if (is_clang)
        allow_deeper_nesting(command);
    /* The assembler then works while gcc does. */
    if (fx_compiler_family(unit->compiler) == FX_FAMILY_GCC &&
        !fx_arguments_have(unit->arguments, FX_ROLE_WHOLE_RUN))
        fx_words_add(command, "-pipe", nullptr);
    add_assembler_path(unit, command);
    fx_diagnostics_add_rewritten_flags(unit, command);
    fx_unit_add_output(unit, command);
    fx_words_add(command, path, nullptr);
    return command;
}
