/* Finds the tests that a change touches. The usual question is which tests to run for an edit that
 * has not been built yet, so the runs are laid over both sides of the diff. */
#include "covreport/impact.h"

#include "common/error.h"
#include "common/file_map.h"
#include "covreport/diff.h"
#include "covreport/merge.h"

/* The report of one side of the diff. */
typedef struct {
    FxSide side;
    FxReport *report;
    GHashTable *files;
} View;

static void clear_view(View *view)
{
    g_hash_table_unref(view->files);
    fx_report_free(view->report);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(View, clear_view)

static View make_view(FxSide side, const FxRuns *runs, FxScope *scope)
{
    View view = {side, fx_report_new(fx_scope_root(scope)), nullptr};
    fx_merge(view.report, runs, scope);
    view.files = fx_files_by_path(view.report);
    return view;
}

/* A file that was only renamed keeps its old path; one that `diff -u` saw as app.c.orig does not.
 */
static const char *path_on(const FxChange *change, FxSide side, const View *view)
{
    const char *path = change->paths[side];
    return path && !g_hash_table_contains(view->files, path) ? change->paths[FX_NEW] : path;
}

static const FxFile *file_of(const View *view, const FxChange *change)
{
    const char *path = path_on(change, view->side, view);
    return path ? g_hash_table_lookup(view->files, path) : nullptr;
}

static void assume_old_text(FxScope *scope, const FxChange *change)
{
    const char *path = change->paths[FX_NEW];
    g_autoptr(GBytes) text = path && change->paths[FX_OLD] ? fx_file_map(path, nullptr) : nullptr;
    if (!text || g_bytes_get_size(text) == 0)
        return;
    g_autoptr(GString) old =
        fx_change_undo(change, g_bytes_get_data(text, nullptr), g_bytes_get_size(text));
    fx_scope_assume_hash(scope, path, fx_source_hash(old->str, old->len));
}

static bool is_inside_function(const FxFile *file, guint32 line)
{
    FX_ARRAY_FOREACH (const FxFunctionRow, function, file->functions)
        if (function->place.line < line && line <= function->end_line)
            return true;
    return false;
}

/* An edit with no executable line of its own, such as to a call's second line or between two
 * statements, touches the nearest ones in its function. */
static void add_tests_of(const View *view, const FxFile *file, FxLineRange range, bool *touched)
{
    guint first = fx_file_seek_line(file, range.first);
    guint end = fx_file_seek_line(file, range.first + range.count);
    if (first == end && first > 0 && is_inside_function(file, range.first)) {
        first--;
        if (end < file->lines->len &&
            is_inside_function(file, g_array_index(file->lines, FxLine, end).number))
            end++;
    }
    for (guint i = first; i < end; i++) {
        FxTestSet set = g_array_index(file->lines, FxLine, i).tests;
        g_autoptr(GArray) tests = fx_report_tests_in(view->report, set);
        FX_ARRAY_FOREACH (const guint32, test, tests)
            touched[*test] = true;
    }
}

/* False if the changed file has data, but for neither side's text. */
static bool add_tests(const View *views, const FxChange *change, bool *touched)
{
    bool is_known = false;
    bool fits = false;
    for (FxSide side = FX_OLD; side <= FX_NEW; side++) {
        const FxFile *file = file_of(&views[side], change);
        if (!file)
            continue;
        FX_ARRAY_FOREACH (const FxNote, note, views[side].report->notes)
            is_known |= note->kind == FX_NOTE_STALE && g_str_equal(note->file, file->label);
        fits |= file->lines->len > 0;
        FX_ARRAY_FOREACH (const FxEdit, edit, change->edits)
            add_tests_of(&views[side], file, edit->sides[side], touched);
    }
    return fits || !is_known;
}

GPtrArray *fx_impacted_tests(const FxRuns *runs, FxScope *scope, const GPtrArray *changes,
                             GError **error)
{
    g_auto(View) after = make_view(FX_NEW, runs, scope);
    if (!fx_diff_is_here(after.files, changes, error))
        return nullptr;
    for (guint i = 0; i < changes->len; i++)
        assume_old_text(scope, changes->pdata[i]);
    g_auto(View) before = make_view(FX_OLD, runs, scope);
    const View views[] = {[FX_OLD] = before, [FX_NEW] = after};

    const GPtrArray *tests = after.report->tests;
    g_autofree bool *touched = g_new0(bool, tests->len + 1);
    for (guint i = 0; i < changes->len; i++) {
        const FxChange *change = changes->pdata[i];
        if (!add_tests(views, change, touched)) {
            fx_fail(error,
                    "%s: the data fits neither side of the diff; rebuild and rerun the tests",
                    change->paths[change->paths[FX_NEW] ? FX_NEW : FX_OLD]);
            return nullptr;
        }
    }
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < tests->len; i++)
        if (touched[i])
            g_ptr_array_add(names, g_strdup(tests->pdata[i]));
    return names;
}
