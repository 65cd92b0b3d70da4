/* The model's life cycle, its tallies and the look-ups that writers share. */
#include "covreport/report.h"

#include "covreport/wording.h"

#include <string.h>

const FxMeasureNames fx_measures[FX_MEASURE_COUNT] = {
    [FX_LINES] = {"lines", "line", "lines", "Lines", "fail-under"},
    [FX_BRANCHES] = {"branches", "branch", "branches", "Branches", "fail-under-branch"},
    [FX_FUNCTIONS] = {"functions", "function", "functions", "Functions", "fail-under-function"},
    [FX_CONDITIONS] = {"conditions", "condition", "conditions", "MC/DC", "fail-under-mcdc"},
    [FX_CHANGED_LINES] = {"changed_lines", "changed line", "changed lines", "Diff",
                          "fail-under-diff"},
};

static void clear_condition(gpointer condition)
{
    g_free(((FxConditionRow *)condition)->text);
}

FxFile *fx_file_new(const char *path, const char *name)
{
    FxFile *file = g_new0(FxFile, 1);
    file->path = g_strdup(path);
    file->name = g_strdup(name);
    file->label = fx_printable(name);
    file->lines = g_array_new(false, false, sizeof(FxLine));
    file->functions = g_array_new(false, false, sizeof(FxFunctionRow));
    file->branches = g_array_new(false, false, sizeof(FxBranchRow));
    file->conditions = g_array_new(false, false, sizeof(FxConditionRow));
    g_array_set_clear_func(file->conditions, clear_condition);
    return file;
}

void fx_file_free(FxFile *file)
{
    g_free(file->path);
    g_free(file->name);
    g_free(file->label);
    g_array_unref(file->lines);
    g_array_unref(file->functions);
    g_array_unref(file->branches);
    g_array_unref(file->conditions);
    g_free(file);
}

static void clear_note(gpointer note)
{
    g_free(((FxNote *)note)->file);
    g_free(((FxNote *)note)->message);
}

FxReport *fx_report_new(const char *root)
{
    FxReport *report = g_new0(FxReport, 1);
    report->root = g_strdup(root);
    report->files = g_ptr_array_new_with_free_func((GDestroyNotify)fx_file_free);
    report->notes = g_array_new(false, false, sizeof(FxNote));
    g_array_set_clear_func(report->notes, clear_note);
    report->tests = g_ptr_array_new_with_free_func(g_free);
    report->test_sets = g_array_new(false, true, sizeof(FxTestSetNode));
    g_array_set_size(report->test_sets, 1);
    report->strings = g_string_chunk_new(4096);
    return report;
}

void fx_report_free(FxReport *report)
{
    if (!report)
        return;
    g_free(report->root);
    g_ptr_array_unref(report->files);
    g_array_unref(report->notes);
    g_ptr_array_unref(report->tests);
    g_array_unref(report->test_sets);
    g_string_chunk_free(report->strings);
    g_free(report);
}

void fx_report_note(FxReport *report, FxNoteKind kind, const char *file, guint32 line,
                    const char *format, ...)
{
    g_autoptr(GString) message = g_string_new(file);
    if (line > 0)
        g_string_append_printf(message, ":%u", line);
    g_string_append(message, ": ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(message, format, arguments);
    va_end(arguments);

    FxNote note = {kind, fx_printable(file), line, fx_printable(message->str)};
    g_array_append_val(report->notes, note);
}

const FxNote *fx_report_find_note(const FxReport *report, FxNoteKind kind)
{
    FX_ARRAY_FOREACH (const FxNote, note, report->notes)
        if (note->kind == kind)
            return note;
    return nullptr;
}

bool fx_same_place(const FxPlace *a, const FxPlace *b)
{
    return a->line == b->line && a->column == b->column && a->nth == b->nth;
}

bool fx_condition_is_covered(const FxConditionRow *condition)
{
    return condition->decided[false] > 0 && condition->decided[true] > 0;
}

static void count_one(FxTally *tally, bool covered)
{
    fx_tally_add(tally, (FxTally){covered ? 1 : 0, 1});
}

static void count_file(FxFile *file)
{
    memset(file->tallies, 0, sizeof file->tallies);
    FX_ARRAY_FOREACH (const FxLine, line, file->lines) {
        count_one(&file->tallies[FX_LINES], line->count > 0);
        if (line->changed)
            count_one(&file->tallies[FX_CHANGED_LINES], line->count > 0);
    }
    FX_ARRAY_FOREACH (const FxBranchRow, branch, file->branches)
        count_one(&file->tallies[FX_BRANCHES], branch->count > 0);
    FX_ARRAY_FOREACH (const FxFunctionRow, function, file->functions)
        count_one(&file->tallies[FX_FUNCTIONS], function->count > 0);
    FX_ARRAY_FOREACH (const FxConditionRow, condition, file->conditions)
        count_one(&file->tallies[FX_CONDITIONS], fx_condition_is_covered(condition));
}

static int compare_files(gconstpointer a, gconstpointer b)
{
    const FxFile *left = *(FxFile *const *)a;
    const FxFile *right = *(FxFile *const *)b;
    int order = strcmp(left->name, right->name);
    return order ? order : strcmp(left->path, right->path);
}

static int compare_notes(gconstpointer a, gconstpointer b)
{
    const FxNote *left = a;
    const FxNote *right = b;
    int order = strcmp(left->file, right->file);
    if (order == 0)
        order = FX_ORDER(left->line, right->line);
    return order ? order : strcmp(left->message, right->message);
}

void fx_report_finish(FxReport *report)
{
    memset(report->tallies, 0, sizeof report->tallies);
    for (guint i = report->files->len; i-- > 0;) {
        FxFile *file = report->files->pdata[i];
        if (file->lines->len == 0) {
            g_ptr_array_remove_index_fast(report->files, i);
            continue;
        }
        count_file(file);
        for (int measure = 0; measure < FX_MEASURE_COUNT; measure++)
            fx_tally_add(&report->tallies[measure], file->tallies[measure]);
    }
    g_ptr_array_sort(report->files, compare_files);
    g_array_sort(report->notes, compare_notes);
}

GHashTable *fx_files_by_path(const FxReport *report)
{
    GHashTable *files = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < report->files->len; i++)
        g_hash_table_insert(files, ((FxFile *)report->files->pdata[i])->path,
                            report->files->pdata[i]);
    return files;
}

bool fx_report_measures(const FxReport *report, FxMeasure measure)
{
    if (measure == FX_CONDITIONS)
        return report->has_conditions;
    return measure != FX_CHANGED_LINES || report->has_diff;
}

GArray *fx_report_tests_in(const FxReport *report, FxTestSet set)
{
    const FxTestSetNode *nodes = &g_array_index(report->test_sets, FxTestSetNode, 0);
    guint count = 0;
    for (FxTestSet rest = set; rest != 0; rest = nodes[rest].rest)
        count++;
    GArray *tests = g_array_set_size(g_array_new(false, false, sizeof(guint32)), count);
    for (FxTestSet rest = set; rest != 0; rest = nodes[rest].rest)
        g_array_index(tests, guint32, --count) = nodes[rest].test;
    return tests;
}

guint fx_file_seek_line(const FxFile *file, guint32 number)
{
    guint low = 0;
    guint high = file->lines->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(file->lines, FxLine, middle).number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

FxLine *fx_file_line(const FxFile *file, guint32 number)
{
    guint index = fx_file_seek_line(file, number);
    if (index == file->lines->len || g_array_index(file->lines, FxLine, index).number != number)
        return nullptr;
    return &g_array_index(file->lines, FxLine, index);
}

void fx_file_next_branches(const FxFile *file, guint32 number, FxBranchSpan *span)
{
    *span = (FxBranchSpan){.first = span->end, .end = span->end};
    for (; span->end < file->branches->len; span->end++) {
        const FxBranchRow *branch = &g_array_index(file->branches, FxBranchRow, span->end);
        if (branch->place.line != number)
            break;
        count_one(&span->tally, branch->count > 0);
    }
}

bool fx_file_is_covered(const FxFile *file)
{
    for (int measure = 0; measure < FX_MEASURE_COUNT; measure++)
        if (file->tallies[measure].covered < file->tallies[measure].total)
            return false;
    return true;
}
