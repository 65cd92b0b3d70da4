/* Compiles one source:
 *
 *     cc -E -dD a.c | fxcc-rewrite -> a.i -> cc -c a.i -> a.o
 *     cc -fsyntax-only a.c -> the user's diagnostics          (at the same time)
 *
 * Every step writes to a log, and only when all have ended is it settled whose words the user gets.
 * If any step fails, the plain compiler judges the original. */
#include "driver/compile.h"

#include "driver/diagnostics.h"
#include "driver/files.h"
#include "driver/rewritten.h"
#include "driver/unmeasured.h"
#include "driver/words.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The rewriter's status for a mistake of the user's. Any other failure is the rewriter's own. */
static constexpr int REWRITER_REFUSED = 1;
static constexpr int MAX_NOTES = 3;

typedef struct {
    FxStatus status;
    char *log;
} Step;

typedef struct {
    const FxUnit *unit;
    char *rewritten;
    FxDepth checked; /* how deep a pass over the original has been started */
    pid_t checker;   /* that pass, while it runs */
    Step check, preprocess, rewrite, compile;
} Plan;

static void plan_clear(Plan *plan)
{
    g_free(plan->rewritten);
    g_free(plan->check.log);
    g_free(plan->preprocess.log);
    g_free(plan->rewrite.log);
    g_free(plan->compile.log);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Plan, plan_clear)

/* Preprocesses and rewrites, and tells whether the rewritten text is there. */
static bool rewrite(Plan *plan)
{
    g_autoptr(GPtrArray) preprocessor = fx_unit_preprocess_command(plan->unit);
    g_autoptr(GPtrArray) rewriter = fx_rewritten_make_command(plan->unit, plan->rewritten);
    pid_t children[2];
    fx_process_start_pipe(
        preprocessor, (FxStreams){.input = plan->unit->stdin_copy, .errors = plan->preprocess.log},
        rewriter, (FxStreams){.errors = plan->rewrite.log}, children);
    plan->preprocess.status = fx_process_wait(children[0]);
    plan->rewrite.status = fx_process_wait(children[1]);
    return plan->preprocess.status == 0 && plan->rewrite.status == 0;
}

static void start_check(Plan *plan, FxDepth depth)
{
    /* Under -w only errors are left, and the other steps meet those. */
    if (depth <= plan->checked || fx_diagnostics_are_off(plan->unit))
        return;
    g_autoptr(GPtrArray) command = fx_diagnostics_command(plan->unit, depth);
    plan->checked = depth;
    plan->checker = fx_process_start(
        command, (FxStreams){.input = plan->unit->stdin_copy, .errors = plan->check.log});
}

static void run_in_turn(Plan *plan)
{
    const FxUnit *unit = plan->unit;
    if (!rewrite(plan))
        return;
    bool is_gcc = fx_compiler_family(unit->compiler) == FX_FAMILY_GCC;
    if (is_gcc)
        start_check(plan, fx_diagnostics_depth_for_gcc(unit, plan->rewritten));
    g_autoptr(GPtrArray) command = fx_rewritten_compile_command(unit, plan->rewritten);
    fx_process_set_unfinished(unit->output);
    plan->compile.status = fx_process_run(command, (FxStreams){.errors = plan->compile.log});
    g_autofree char *log = fx_text_or_empty(plan->compile.log);
    /* `#pragma GCC diagnostic error` makes errors of warnings that only -w turns back. */
    if (is_gcc && plan->compile.status > 0 && strstr(log, "[-Werror=")) {
        fx_words_add(command, "-w", nullptr);
        plan->compile.status = fx_process_run(command, (FxStreams){.errors = "/dev/null"});
    }
}

/* clang takes longer to load than to compile a small file, so it starts at once, and reads the
 * rewritten text from a pipe. The pipe opens with a comment that is closed only when the text is
 * there, so that whatever ends fxcc, clang cannot make an object of an empty file. */
static void run_with_head_start(Plan *plan, const char *pipe_name)
{
    g_autoptr(GPtrArray) command = fx_rewritten_compile_command(plan->unit, pipe_name);
    int feed = -1;
    pid_t compiler =
        fx_process_start_fed(command, (FxStreams){.errors = plan->compile.log}, "/*", &feed);
    g_autofree char *text = nullptr;
    gsize size = 0;
    if (rewrite(plan) && g_file_get_contents(plan->rewritten, &text, &size, nullptr)) {
        fx_process_set_unfinished(plan->unit->output);
        fx_process_feed(feed, "*/", 2);
        fx_process_feed(feed, text, size);
    }
    close(feed);
    plan->compile.status = fx_process_wait(compiler);
}

/* A name for the compiler's standard input that ends as the rewritten file's does. Null for ccache
 * and distcc, which must be given a real file. */
static char *name_pipe(const Plan *plan)
{
    g_autofree char *folder = fx_unit_path(plan->unit, "pipe");
    g_autofree char *base = g_path_get_basename(plan->rewritten);
    g_autofree char *path = g_build_filename(folder, base, nullptr);
    return fx_compiler_is_bare_clang(plan->unit->compiler) && access("/dev/stdin", F_OK) == 0 &&
                   mkdir(folder, 0700) == 0 && symlink("/dev/stdin", path) == 0
               ? g_steal_pointer(&path)
               : nullptr;
}

/* Runs all steps, and tells whether the output is there. */
static bool run_steps(Plan *plan)
{
    if (fx_compiler_family(plan->unit->compiler) == FX_FAMILY_CLANG)
        start_check(plan, FX_DEPTH_SYNTAX);
    g_autofree char *pipe_name = name_pipe(plan);
    if (pipe_name)
        run_with_head_start(plan, pipe_name);
    else
        run_in_turn(plan);
    if (plan->checker)
        plan->check.status = fx_process_wait(plan->checker);
    return plan->preprocess.status == 0 && plan->rewrite.status == 0 && plan->compile.status == 0;
}

/* Runs a pass over the original for the user to hear. */
static FxStatus speak(const FxUnit *unit, FxDepth depth)
{
    g_autoptr(GPtrArray) command = fx_diagnostics_command(unit, depth);
    return fx_process_run(command, (FxStreams){.input = unit->stdin_copy});
}

/* Gives an instrumented unit's diagnostics, and returns the plain compiler's status. */
static FxStatus give_diagnostics(const Plan *plan)
{
    if (plan->checked == FX_DEPTH_WHOLE)
        return 0;
    g_autofree char *of_check = fx_text_or_empty(plan->check.log);
    g_autofree char *of_preprocess = fx_text_or_empty(plan->preprocess.log);
    g_autofree char *of_compile = fx_text_or_empty(plan->compile.log);
    FxDepth depth = fx_diagnostics_depth_of(of_compile, of_check);
    bool unchecked = plan->checked == FX_DEPTH_NONE && (*of_preprocess || *of_compile);
    if (unchecked)
        depth = MAX(depth, FX_DEPTH_SYNTAX);
    /* A log has no colour, so for a terminal the compiler says it again. */
    if (depth > plan->checked || (*of_check && isatty(STDERR_FILENO)))
        return speak(plan->unit, MAX(depth, plan->checked));
    fx_replay_log(plan->check.log);
    return plan->check.status;
}

/* Why a unit could not be instrumented, and the log that says more. */
static char *describe_failure(const Plan *plan, const char **log)
{
    if (plan->rewrite.status < 0) {
        *log = plan->rewrite.log;
        return g_strdup_printf("the rewriter crashed (%s)", g_strsignal(-plan->rewrite.status));
    }
    if (plan->preprocess.status > 0) {
        *log = plan->preprocess.log;
        return g_strdup("the compiler could not preprocess it");
    }
    *log = plan->rewrite.status ? plan->rewrite.log : plan->compile.log;
    return g_strdup(plan->rewrite.status ? "the rewriter failed"
                                         : "the compiler refused the rewritten text");
}

/* Shows the first lines of a failed step's log, leaving out its warnings. */
static void print_notes(const char *log)
{
    g_autofree char *text = fx_text_or_empty(log);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    guint shown = 0;
    for (guint i = 0; lines[i] && shown < MAX_NOTES; i++) {
        if (lines[i][0] == '\0' || strstr(lines[i], "[-W"))
            continue;
        fprintf(stderr, "fxcc: note: %s\n", lines[i]);
        shown++;
    }
}

/* Either the original is at fault, and the compiler says so, or it is compiled as it is. */
static FxStatus recover(const Plan *plan)
{
    const FxUnit *unit = plan->unit;
    bool spoken = plan->checked == FX_DEPTH_WHOLE;
    /* Neither a missing rewriter nor a mistake in its directives is a reason to go without it. */
    if (plan->rewrite.status == FX_STATUS_NOT_RUN ||
        (plan->rewrite.status == REWRITER_REFUSED && plan->preprocess.status <= 0)) {
        FxStatus status = spoken ? 0 : speak(unit, FX_DEPTH_SYNTAX);
        if (status == 0)
            fx_replay_log(plan->rewrite.log);
        return status != 0 ? status : FX_STATUS_ERROR;
    }
    const char *log = nullptr;
    g_autofree char *reason = describe_failure(plan, &log);
    FxStatus status = fx_compile_unmeasured(unit, reason, spoken);
    if (status == 0) {
        fprintf(stderr, "fxcc: warning: %s is not instrumented: %s\n", unit->source->word, reason);
        print_notes(log);
    }
    return status;
}

static FxStatus compile_instrumented(const FxUnit *unit)
{
    /* The base name is the source's, since compilers name some outputs after it. */
    g_autofree char *base = g_path_get_basename(unit->source->word);
    g_autofree char *name = fx_with_extension(base, ".i");
    g_auto(Plan) plan = {
        .unit = unit,
        .rewritten = fx_unit_path(unit, name),
        .checked = fx_diagnostics_need_plain_compile(unit) ? FX_DEPTH_WHOLE : FX_DEPTH_NONE,
        .check.log = fx_unit_path(unit, "check.log"),
        .preprocess.log = fx_unit_path(unit, "preprocess.log"),
        .rewrite.log = fx_unit_path(unit, "rewrite.log"),
        .compile.log = fx_unit_path(unit, "compile.log"),
    };
    FxStatus status = plan.checked == FX_DEPTH_WHOLE ? fx_unit_compile_plain(unit) : 0;
    if (status != 0)
        return status;
    if (plan.checked == FX_DEPTH_WHOLE)
        fx_process_set_unfinished(unit->output);
    bool written = run_steps(&plan);
    status = written ? give_diagnostics(&plan) : recover(&plan);
    if (written && status == 0)
        fx_replay_log(plan.rewrite.log);
    if (status != 0 && (written || plan.checked == FX_DEPTH_WHOLE))
        fx_remove_output(unit->output);
    fx_process_set_unfinished(nullptr);
    return status;
}

FxStatus fx_compile(const FxUnit *unit)
{
    const FxArgument *source = unit->source;
    if (source->kind == FX_INPUT_UNMEASURED && unit->options.coverage)
        return fx_compile_unmeasured(unit, "it is not C", false);
    if (source->kind != FX_INPUT_C || !fx_options_instrument(&unit->options))
        return fx_unit_compile_plain(unit);
    if (unit->stdin_copy || g_file_test(source->word, G_FILE_TEST_IS_REGULAR))
        return compile_instrumented(unit);
    FxStatus status = fx_unit_compile_plain(unit);
    if (status == 0)
        fprintf(stderr,
                "fxcc: warning: %s is not instrumented: it is not a regular file; give it "
                "as '-' on standard input\n",
                source->word);
    return status;
}
