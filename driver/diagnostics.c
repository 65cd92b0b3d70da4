/* Chooses the pass over the original text that gives the user's diagnostics. */
#include "driver/diagnostics.h"

#include "driver/words.h"

#include <string.h>

/* The warnings that gcc does not give under -fsyntax-only, by when it does. */
static const char *const flow_warnings[] = {
    "alloc-zero",
    "alloca*",
    "implicit-fallthrough*",
    "infinite-recursion",
    "invalid-memory-model",
    "nonnull-compare",
    "return-type",
    "switch-unreachable",
    "trampolines",
    "trivial-auto-var-init",
    "uninitialized",
    "unused-const-variable*",
    "unused-function",
    "unused-result",
    "unused-variable",
    "attribute-alias*",
    "missing-attributes",
    "openmp",
    NULL,
};
static const char *const optimiser_warnings[] = {
    "aggressive-loop-optimizations",
    "alloc-size-larger-than*",
    "array-bounds*",
    "attribute-warning",
    "clobbered",
    "dangling-pointer*",
    "disabled-optimization",
    "format-overflow*",
    "format-truncation*",
    "frame-address",
    "frame-larger-than*",
    "free-nonheap-object",
    "inline",
    "maybe-uninitialized",
    "mismatched-dealloc",
    "nonnull",
    "null-dereference",
    "psabi",
    "restrict",
    "return-local-addr",
    "stack-protector",
    "stack-usage*",
    "strict-overflow*",
    "string-compare",
    "stringop-*",
    "suggest-attribute*",
    "use-after-free*",
    "vector-operation-performance",
    "vla-larger-than*",
    "zero-length-bounds",
    NULL,
};

static gboolean enables_warnings(const FxArguments *arguments)
{
    FX_EACH_ARGUMENT (argument, arguments)
        if (argument->role == FX_ROLE_WARNING && !g_str_has_prefix(argument->word, "-Wno-") &&
            strcmp(argument->name, "-w") != 0)
            return TRUE;
    return FALSE;
}

FxDepth fx_diagnostics_first_depth(const FxUnit *unit)
{
    FxFamily family = fx_compiler_family(unit->compiler);
    if (family == FX_FAMILY_OTHER || fx_arguments_have(unit->arguments, FX_ROLE_WHOLE_RUN))
        return FX_DEPTH_WHOLE;
    /* Probes hide none of gcc's default warnings, so the compile of the rewritten text notices
     * them. Checks do hide some, such as a division by a constant zero. */
    if (family == FX_FAMILY_GCC && !unit->options.checks && !enables_warnings(unit->arguments) &&
        !fx_arguments_have(unit->arguments, FX_ROLE_MESSAGE))
        return FX_DEPTH_NONE;
    return FX_DEPTH_SYNTAX;
}

GPtrArray *fx_diagnostics_command(const FxUnit *unit, FxDepth depth)
{
    GPtrArray *command = fx_compiler_local_command(unit->compiler);
    fx_unit_add_flags(unit, fx_unit_original_roles(unit), command);
    g_autofree char *output = fx_unit_path(unit, "discarded");
    if (depth == FX_DEPTH_SYNTAX) {
        fx_words_add(command, "-fsyntax-only", NULL);
    } else {
        fx_arguments_select(unit->arguments, FX_ROLE_ASSEMBLER, command);
        fx_words_add(command, "-g0", "-o", output, depth == FX_DEPTH_FLOW ? "-S" : "-c", NULL);
    }
    if (depth == FX_DEPTH_FLOW)
        fx_words_add(command, "-flto", "-fno-fat-lto-objects", "-flto-compression-level=0", NULL);
    fx_unit_add_source(unit, command);
    return command;
}

void fx_diagnostics_add_rewritten_flags(const FxUnit *unit, GPtrArray *command)
{
    static const char error_prefix[] = "-Werror=";
    /* Even under -w, -Wno-error=NAME and -Wno-NAME decide whether old C is accepted. */
    FX_EACH_ARGUMENT (argument, unit->arguments) {
        if (argument->role != FX_ROLE_WARNING ||
            fx_matches_any(argument->name, FX_LIST("-pedantic*")) ||
            fx_matches_any(argument->word, FX_LIST("-Werror", "-Werror-*", "-Wpedantic",
                                                   "-Werror=pedantic", "-Wfatal-errors")))
            continue;
        if (g_str_has_prefix(argument->word, error_prefix))
            g_ptr_array_add(command,
                            g_strconcat("-W", argument->word + strlen(error_prefix), NULL));
        else
            fx_argument_append(argument, command);
    }
    fx_words_add(command,
                 fx_compiler_family(unit->compiler) == FX_FAMILY_GCC ? "-fno-diagnostics-show-caret"
                                                                     : "-w",
                 NULL);
}

/* The depth for one line, such as "a.c:3:1: warning: 'f' defined but not used [-Wunused-function]".
 * Only the tag is read, since the rest is translated. */
static FxDepth depth_of_line(const char *line)
{
    const char *tag = g_strrstr(line, "[-W");
    if (!tag) /* the assembler's warnings have none */
        return strstr(line, "Assembler messages") ? FX_DEPTH_WHOLE : FX_DEPTH_NONE;
    tag += strlen(g_str_has_prefix(tag, "[-Werror=") ? "[-Werror=" : "[-W");
    g_autofree char *name = g_strndup(tag, strcspn(tag, "]"));
    if (fx_matches_any(name, optimiser_warnings))
        return FX_DEPTH_WHOLE;
    return fx_matches_any(name, flow_warnings) ? FX_DEPTH_FLOW : FX_DEPTH_NONE;
}

FxDepth fx_diagnostics_depth_of(const char *log)
{
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    FxDepth depth = FX_DEPTH_NONE;
    for (guint i = 0; lines[i]; i++) {
        FxDepth of_line = depth_of_line(lines[i]);
        depth = MAX(depth, of_line);
    }
    return depth;
}
