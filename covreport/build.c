/* From runs to the finished report. */
#include "covreport/build.h"

#include "common/error.h"
#include "covreport/decision.h"
#include "covreport/diff.h"
#include "covreport/markers.h"
#include "covreport/merge.h"
#include "covreport/progress.h"

static void consult_sources(FxReport *report, const FxOptions *options)
{
    g_auto(FxProgress) progress = fx_progress_begin("Reading sources", report->files->len);
    for (guint i = 0; i < report->files->len; i++) {
        FxFile *file = report->files->pdata[i];
        const FxTextFacts *text = fx_scope_text(options->scope, file->path);
        bool applies_markers = text && text->may_have_markers && !options->no_markers;
        g_autoptr(FxSource) source =
            applies_markers || file->conditions->len > 0 ? fx_source_open(file) : nullptr;
        if (source && applies_markers)
            fx_markers_apply(report, file, source);
        if (source)
            fx_decisions_quote(file, source);
        FX_ARRAY_FOREACH (const FxFunctionRow, function, file->functions)
            if (function->skipped)
                fx_report_note(report, FX_NOTE_SKIPPED, file->name, function->place.line,
                               "function %s was skipped, so it counts as not covered: %s",
                               function->name, function->skipped);
        fx_progress_step(&progress);
    }
}

bool fx_report_build(FxReport *report, const FxRuns *runs, const FxOptions *options,
                     const GPtrArray *changes, GError **error)
{
    fx_merge(report, runs, options->scope);
    fx_report_finish(report);
    FxTally merged = report->tallies[FX_LINES];
    consult_sources(report, options);
    if (changes && !fx_diff_mark(report, changes, error))
        return false;
    fx_report_finish(report);

    g_autofree char *blame = fx_filters_blame(fx_scope_filters(options->scope), report->root);
    bool lost_counts =
        fx_report_find_note(report, FX_NOTE_STALE) || fx_report_find_note(report, FX_NOTE_OUTDATED);
    if (blame)
        return fx_fail(error, "nothing to report: %s", blame);
    if (merged.covered == 0 && lost_counts)
        return fx_fail(error, "no coverage data fits the sources as they are now");
    if (merged.total == 0)
        return fx_fail(error, "nothing to report: the data has no executable lines");
    if (report->files->len == 0)
        return fx_fail(error, "nothing to report: exclusion markers leave no line");
    return true;
}
