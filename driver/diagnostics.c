/* Chooses the pass over the original text that gives the user's diagnostics. */
#include "driver/diagnostics.h"

#include "common/patterns.h"
#include "driver/files.h"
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
    nullptr,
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
    "maybe-musttail-local-addr",
    "maybe-uninitialized",
    "mismatched-dealloc",
    "musttail-local-addr",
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
    nullptr,
};

/* Whether the user turns on a warning option that matches one of the `patterns`. */
static bool enables(const FxUnit *unit, const char *const *patterns)
{
    FX_EACH_ARGUMENT (argument, unit->arguments)
        if (argument->role == FX_ROLE_WARNING && !g_str_has_prefix(argument->word, "-Wno-") &&
            fx_matches_any(argument->word, patterns))
            return true;
    return false;
}

bool fx_diagnostics_need_plain_compile(const FxUnit *unit)
{
    if (fx_arguments_have(unit->arguments, FX_ROLE_WHOLE_RUN))
        return true;
    FxFamily family = fx_compiler_family(unit->compiler);
    /* The few warnings of clang's back end that must be asked for. */
    return family == FX_FAMILY_OTHER ||
           (family == FX_FAMILY_CLANG && enables(unit, FX_LIST("-Wframe-larger-than=*")));
}

bool fx_diagnostics_are_off(const FxUnit *unit)
{
    return fx_arguments_find(unit->arguments, "-w") &&
           !fx_arguments_have(unit->arguments, FX_ROLE_MESSAGE);
}

/* Probes at the labels of a switch hide that a case falls through, or cannot be reached. */
static bool hides_flow_warnings(const FxUnit *unit, const char *rewritten)
{
    g_autofree char *text = fx_text_or_empty(rewritten);
    if (!strstr(text, "switch"))
        return false;
    return enables(unit, FX_LIST("-W", "-Wextra", "-Werror", "-W*implicit-fallthrough*")) ||
           strstr(text, "error \"-Wimplicit-fallthrough") ||
           strstr(text, "warning \"-Wimplicit-fallthrough");
}

FxDepth fx_diagnostics_depth_for_gcc(const FxUnit *unit, const char *rewritten)
{
    if (hides_flow_warnings(unit, rewritten))
        return FX_DEPTH_FLOW;
    /* Probes hide none of gcc's default warnings, so the compile of the rewritten text notices
     * them. Checks do hide some, such as a division by a constant zero. */
    return unit->options.checks || enables(unit, FX_LIST("-[!w]*")) ||
                   fx_arguments_have(unit->arguments, FX_ROLE_MESSAGE)
               ? FX_DEPTH_SYNTAX
               : FX_DEPTH_NONE;
}

GPtrArray *fx_diagnostics_command(const FxUnit *unit, FxDepth depth)
{
    GPtrArray *command = fx_compiler_local_command(unit->compiler);
    fx_ignore_dependency_variables(command);
    fx_unit_add_flags(unit, fx_unit_original_roles(unit), command);
    g_autofree char *output = fx_unit_path(unit, "discarded");
    if (depth == FX_DEPTH_SYNTAX) {
        fx_words_add(command, "-fsyntax-only", nullptr);
    } else {
        fx_arguments_select(unit->arguments, FX_ROLE_ASSEMBLER, command);
        fx_words_add(command, "-g0", "-o", output, depth == FX_DEPTH_FLOW ? "-S" : "-c", nullptr);
    }
    if (depth == FX_DEPTH_FLOW)
        fx_words_add(command, "-flto", "-fno-fat-lto-objects", "-flto-compression-level=0",
                     nullptr);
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
                            g_strconcat("-W", argument->word + strlen(error_prefix), nullptr));
        else
            fx_argument_append(argument, command);
    }
    FxFamily family = fx_compiler_family(unit->compiler);
    fx_words_add(command, family == FX_FAMILY_GCC ? "-fno-diagnostics-show-caret" : "-w", nullptr);
    fx_words_add_if(command, family == FX_FAMILY_CLANG, "-fno-caret-diagnostics");
}

/* The option that a line such as "a.c:3:1: warning: 'f' is not used [-Wunused-function]" is tagged
 * with, or null. The rest of the line is translated. */
static char *tag_of(const char *line)
{
    const char *tag = g_strrstr(line, "[-W");
    if (!tag)
        return nullptr;
    tag += strlen(g_str_has_prefix(tag, "[-Werror=") ? "[-Werror=" : "[-W");
    return g_strndup(tag, strcspn(tag, "]"));
}

/* The tags in a log, each under a key that says on which line of which file it was given. */
static GHashTable *read_warnings(const char *log)
{
    GHashTable *warnings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    for (guint i = 0; lines[i]; i++) {
        char *tag = tag_of(lines[i]);
        g_auto(GStrv) fields = g_strsplit(lines[i], ":", 3);
        if (tag)
            g_hash_table_insert(warnings, g_strjoin(":", tag, fields[0], fields[1], nullptr), tag);
    }
    return warnings;
}

FxDepth fx_diagnostics_depth_of(const char *of_rewritten, const char *of_original)
{
    if (strstr(of_rewritten, "Assembler messages"))
        return FX_DEPTH_WHOLE;
    g_autoptr(GHashTable) heard = read_warnings(of_rewritten);
    g_autoptr(GHashTable) given = read_warnings(of_original);
    FxDepth depth = FX_DEPTH_NONE;
    GHashTableIter warnings;
    g_hash_table_iter_init(&warnings, heard);
    for (gpointer key, tag; g_hash_table_iter_next(&warnings, &key, &tag);) {
        /* The front end gives some of these too. */
        if (g_hash_table_contains(given, key))
            continue;
        if (fx_matches_any(tag, optimiser_warnings))
            return FX_DEPTH_WHOLE;
        if (fx_matches_any(tag, flow_warnings))
            depth = FX_DEPTH_FLOW;
    }
    return depth;
}
