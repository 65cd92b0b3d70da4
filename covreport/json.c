/* The JSON report, which docs/json-report.md describes. Lines and branches are most of it and hold
 * no text of the user's, so they are printed directly, which is several times faster. */
#include "covreport/json.h"

#include "covreport/decision.h"
#include "covreport/formats.h"
#include "covreport/wording.h"

static constexpr int SCHEMA_VERSION = 1;
static constexpr int PERCENT_DIGITS = 5;

static const char *const note_kinds[] = {
    [FX_NOTE_SKIPPED] = "skipped",       [FX_NOTE_UNMEASURED] = "unmeasured",
    [FX_NOTE_SHARED] = "shared",         [FX_NOTE_STALE] = "stale",
    [FX_NOTE_OUTDATED] = "outdated",     [FX_NOTE_UNREADABLE] = "unreadable",
    [FX_NOTE_UNSEARCHED] = "unsearched", [FX_NOTE_NO_SOURCE] = "no_source",
    [FX_NOTE_DELETED] = "deleted",       [FX_NOTE_MARKER] = "marker"};

/* Many readers' integers are signed. */
static guint64 clamp_count(guint64 count)
{
    return MIN(count, G_MAXINT64);
}

static json_t *count_of(guint64 count)
{
    return json_integer((json_int_t)clamp_count(count));
}

static json_t *printable(const char *bytes)
{
    g_autofree char *text = bytes ? fx_printable(bytes) : nullptr;
    return text ? json_string(text) : json_null();
}

static json_t *totals_of(const FxReport *report, const FxTally *tallies)
{
    json_t *totals = json_object();
    for (FxMeasure measure = 0; measure < FX_MEASURE_COUNT; measure++) {
        FxTally tally = tallies[measure];
        if (fx_report_measures(report, measure))
            json_object_set_new(totals, fx_measures[measure].key,
                                json_pack("{so so sf}", "covered", count_of(tally.covered), "total",
                                          count_of(tally.total), "percent",
                                          fx_hundredths(tally) / 100.0));
    }
    return totals;
}

json_t *fx_json_functions(const FxFile *file)
{
    json_t *functions = json_array();
    FX_ARRAY_FOREACH (const FxFunctionRow, function, file->functions) {
        json_t *entry =
            json_pack("{so sI sI so}", "name", printable(function->name), "line",
                      (json_int_t)function->place.line, "end_line", (json_int_t)function->end_line,
                      "count", count_of(function->count));
        if (function->skipped)
            json_object_set_new(entry, "skipped", printable(function->skipped));
        json_array_append_new(functions, entry);
    }
    return functions;
}

static json_t *condition_of(const FxConditionRow *first, guint32 index)
{
    const FxConditionRow *condition = first + index;
    json_t *needs = json_array();
    for (int truth = true; truth >= false; truth--) {
        g_autofree char *inputs =
            condition->decided[truth] > 0 ? nullptr : fx_decision_inputs(first, index, truth);
        if (inputs)
            json_array_append_new(needs, json_string(inputs));
    }
    return json_pack("{ss? sI sI so so sb so}", "text", condition->text, "line",
                     (json_int_t)condition->line, "column", (json_int_t)condition->column, "true",
                     count_of(condition->count[true]), "false", count_of(condition->count[false]),
                     "covered", fx_condition_is_covered(condition), "needs", needs);
}

json_t *fx_json_decision(const FxConditionRow *first)
{
    json_t *conditions = json_array();
    for (guint32 i = 0; i < first->decision_size; i++)
        json_array_append_new(conditions, condition_of(first, i));
    g_autofree char *formula = fx_decision_formula(first);
    return json_pack("{sI sI ss so}", "line", (json_int_t)first->place.line, "column",
                     (json_int_t)first->place.column, "formula", formula, "conditions", conditions);
}

static void write_line(FILE *stream, const FxReport *report, const FxLine *line)
{
    fprintf(stream, "{\"line\":%u,\"count\":%" G_GUINT64_FORMAT "%s", line->number,
            clamp_count(line->count), line->changed ? ",\"changed\":true" : "");
    if (line->tests != 0) {
        g_autoptr(GArray) tests = fx_report_tests_in(report, line->tests);
        for (guint i = 0; i < tests->len; i++)
            fprintf(stream, "%s%u", i ? "," : ",\"tests\":[", g_array_index(tests, guint32, i));
        fputc(']', stream);
    }
    fputc('}', stream);
}

static void write_branch(FILE *stream, const FxBranchRow *branch)
{
    fprintf(stream, "{\"line\":%u,\"column\":%u,\"outcome\":\"%s\",\"count\":%" G_GUINT64_FORMAT,
            branch->place.line, branch->place.column, fx_outcome_name(branch->kind),
            clamp_count(branch->count));
    if (branch->kind == FX_OUTCOME_LABEL)
        fprintf(stream, ",\"label_line\":%u", branch->label_line);
    fputc('}', stream);
}

static json_t *notes_of(const FxReport *report)
{
    json_t *notes = json_array();
    FX_ARRAY_FOREACH (const FxNote, note, report->notes)
        json_array_append_new(notes, json_pack("{ss ss sI ss}", "kind", note_kinds[note->kind],
                                               "file", note->file, "line", (json_int_t)note->line,
                                               "message", note->message));
    return notes;
}

/* Writes `before` and then `value`, which it takes over. With JSON_EMBED in `flags`, an object is
 * written without its braces, so that more members can follow. */
static void put(FILE *stream, const char *before, json_t *value, size_t flags)
{
    fputs(before, stream);
    json_dumpf(value, stream, flags | JSON_COMPACT | JSON_REAL_PRECISION(PERCENT_DIGITS));
    json_decref(value);
}

static void write_file(FILE *stream, const FxReport *report, const FxFile *file)
{
    put(stream, "\n{",
        json_pack("{ss so so}", "name", file->label, "totals", totals_of(report, file->tallies),
                  "functions", fx_json_functions(file)),
        JSON_EMBED);
    fputs(",\"decisions\":[", stream);
    for (guint i = 0; i < file->conditions->len;) {
        const FxConditionRow *first = &g_array_index(file->conditions, FxConditionRow, i);
        put(stream, i ? "," : "", fx_json_decision(first), 0);
        i += first->decision_size;
    }
    fputs("],\"lines\":[", stream);
    for (guint i = 0; i < file->lines->len; i++) {
        fputs(i ? "," : "", stream);
        write_line(stream, report, &g_array_index(file->lines, FxLine, i));
    }
    fputs("],\"branches\":[", stream);
    for (guint i = 0; i < file->branches->len; i++) {
        fputs(i ? "," : "", stream);
        write_branch(stream, &g_array_index(file->branches, FxBranchRow, i));
    }
    fputs("]}", stream);
}

void fx_json_write(const FxReport *report, [[maybe_unused]] const FxStyle *style, FILE *stream)
{
    json_t *tests = json_array();
    for (guint i = 0; i < report->tests->len; i++)
        json_array_append_new(tests, json_string(report->tests->pdata[i]));
    put(stream, "{",
        json_pack("{ss si so so so so}", "format", "fxcc-coverage", "version", SCHEMA_VERSION,
                  "root", printable(report->root), "totals", totals_of(report, report->tallies),
                  "notes", notes_of(report), "tests", tests),
        JSON_EMBED);
    fputs(",\"files\":[", stream);
    for (guint i = 0; i < report->files->len; i++) {
        fputs(i ? "," : "", stream);
        write_file(stream, report, report->files->pdata[i]);
    }
    fputs("\n]}\n", stream);
}
