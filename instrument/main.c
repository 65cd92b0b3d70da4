/* fxcc-rewrite: reads preprocessed C, and writes it with coverage probes and checks added. fxcc
 * runs it as a process of its own, since libclang is slow to load and may crash. */
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/error.h"
#include "common/flag_option.h"
#include "instrument/coverage.h"
#include "instrument/prune.h"
#include "sanitize/sanitize.h"

/* libclang and the passes recurse as deep as the code nests. Untouched pages cost nothing. */
#define STACK_SIZE ((gsize)512 << 20)
#define HEAP_STEP (16 << 20)

typedef enum {
    DONE,
    FAILED,        /* which fails the build */
    CANNOT_REWRITE /* fxcc compiles the source as it is, and marks it as not measured */
} Status;

typedef struct {
    gboolean counts;
    FxCoverageOptions coverage;
    char *checks;
    char *source;
    char *output;
    const char *input;
    const char *const *flags;
} Options;

static bool read_options(Options *options, char **arguments, GError **error)
{
    const GOptionEntry entries[] = {
        FX_FLAG_OPTION("coverage", 0, &options->counts, "Add coverage probes"),
        FX_FLAG_OPTION("atomic", 0, &options->coverage.atomic, "Increment atomically"),
        FX_FLAG_OPTION("mcdc", 0, &options->coverage.mcdc, "Count conditions too"),
        FX_FLAG_OPTION("plain", 0, &options->coverage.plain, "Use a counter per statement"),
        {"sanitize", 0, 0, G_OPTION_ARG_FILENAME, &options->checks, "Add these checks", "LIST"},
        {"root", 0, 0, G_OPTION_ARG_FILENAME, &options->coverage.root, "Name files relative to DIR",
         "DIR"},
        {"source", 0, 0, G_OPTION_ARG_FILENAME, &options->source, "Read the main file here",
         "FILE"},
        {"output", 0, 0, G_OPTION_ARG_FILENAME, &options->output, "Write the result here", "FILE"},
        G_OPTION_ENTRY_NULL};
    int count = 0;
    while (arguments[count] && !g_str_equal(arguments[count], "--"))
        count++;
    options->flags = (const char *const *)arguments + count + (arguments[count] != nullptr);
    g_autoptr(GOptionContext) context = g_option_context_new("INPUT.i -- COMPILE-FLAG...");
    g_option_context_add_main_entries(context, entries, nullptr);
    if (!g_option_context_parse(context, &count, &arguments, error))
        return false;
    if (count != 2 || !options->output)
        return fx_fail(error,
                       "give one input and --output; this program is meant to be run by fxcc");
    options->input = g_str_equal(arguments[1], "-") ? "/dev/stdin" : arguments[1];
    options->counts |=
        options->coverage.atomic || options->coverage.mcdc || options->coverage.plain;
    return true;
}

/* gcc puts macros into the debug information at level 3, and does not expand them again. */
static bool keeps_macros(const FxTarget *target)
{
    return target->compiler == FX_COMPILER_GCC &&
           (fx_target_flag(target, "-g3") || fx_target_flag(target, "-ggdb3"));
}

static Status rewrite(const Options *options, GError **error)
{
    g_autofree char *bytes = nullptr;
    gsize size = 0;
    if (!g_file_get_contents(options->input, &bytes, &size, error))
        return FAILED;
    g_autoptr(FxText) text = fx_text_new(bytes, size, options->source, error);
    if (!text)
        return CANNOT_REWRITE;
    g_autoptr(GArray) declarations = fx_prune(text);
    FxTarget target = fx_target_of(text, options->flags);
    g_autoptr(FxSyntax) syntax = fx_syntax_parse(text, declarations, &target, error);
    if (!syntax)
        return CANNOT_REWRITE;
    g_autoptr(FxEdits) edits = fx_edits_new(text);
    FxChecks checks = 0;
    if (options->checks && !(fx_checks_parse(options->checks, &checks, error) &&
                             fx_sanitize(syntax, checks, edits, error)))
        return FAILED;
    if (options->counts)
        fx_coverage_instrument(syntax, &options->coverage, edits);
    g_autoptr(GString) result = fx_edits_apply(edits, keeps_macros(&target));
    return g_file_set_contents_full(
               options->output, result->str, (gssize)result->len,
               G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, error)
               ? DONE
               : FAILED;
}

static void *run(void *arguments)
{
    Options options = {};
    g_autoptr(GError) error = nullptr;
    Status status = read_options(&options, arguments, &error) ? rewrite(&options, &error) : FAILED;
    if (error)
        fprintf(stderr, "fxcc-rewrite: %s\n", error->message);
    /* libclang's destructors would take longer than a small rewrite. */
    _exit((int)status);
}

int main([[maybe_unused]] int argc, char **argv)
{
    g_setenv("LIBCLANG_NOTHREADS", "1", true); /* or it parses on a small stack of its own */
#ifdef M_ARENA_MAX
    /* glibc would give the thread a heap of its own, and grow it a system call at a time. */
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_TOP_PAD, HEAP_STEP);
#endif
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    if (pthread_create(&thread, &attributes, run, argv) == 0)
        pthread_join(thread, nullptr);
    run(argv); /* under a limit on address space, make do with the main stack */
}
