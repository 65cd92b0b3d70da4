/* The text report:
 *
 *     File   Lines           Branches          Missing
 *     app.c  20/22   90.90%       5/6   83.33%  14-15
 *     ...
 *     TOTAL: 20/22 lines covered (90.90%) */
#include "covreport/decision.h"
#include "covreport/formats.h"
#include "covreport/progress.h"
#include "covreport/wording.h"

#include <string.h>

enum {
    PERCENT_WIDTH = sizeof "100.00%" - 1,
    RANGES_ON_A_TERMINAL = 12
};

typedef struct {
    const FxReport *report;
    const FxStyle *style;
    FILE *stream;
    bool in_colour;
    guint range_limit;
} Printer;

/* A table with a row per file. */
typedef struct {
    const char *title;
    FxMeasure measures[2];
    guint measure_count;
    int name_width;
    int widths[2];
} Table;

static const char *colour_of(const Printer *printer, FxTally tally)
{
    static const char *const colours[] = {
        [FX_GRADE_LOW] = "\033[31m", [FX_GRADE_FAIR] = "\033[33m", [FX_GRADE_GOOD] = "\033[32m"};
    return printer->in_colour ? colours[fx_grade(tally)] : "";
}

static const char *plain(const Printer *printer)
{
    return printer->in_colour ? "\033[0m" : "";
}

static int width_of(const char *text)
{
    int width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar character = g_utf8_get_char(text);
        if (!g_unichar_iszerowidth(character))
            width += g_unichar_iswide(character) ? 2 : 1;
    }
    return width;
}

static bool has_row(const Printer *printer, const Table *table, const FxFile *file)
{
    return file->tallies[table->measures[0]].total > 0 &&
           !(printer->style->skip_covered && fx_file_is_covered(file));
}

static void print_row(const Printer *printer, const Table *table, const FxFile *file)
{
    g_autoptr(GString) row = g_string_new(nullptr);
    g_string_printf(row, "%s%*s", file->label, table->name_width - width_of(file->label), "");
    for (guint i = 0; i < table->measure_count; i++) {
        FxTally tally = file->tallies[table->measures[i]];
        if (tally.total == 0)
            g_string_append_printf(row, "  %*s  %*s", table->widths[i], "-", PERCENT_WIDTH, "");
        else
            g_string_append_printf(row, "  %*s  %s%*s%s", table->widths[i], fx_fraction(tally).text,
                                   colour_of(printer, tally), PERCENT_WIDTH, fx_percent(tally).text,
                                   plain(printer));
    }
    g_autofree char *ranges = fx_missed_ranges(file, table->measures[0], printer->range_limit);
    g_string_append_printf(row, "  %s", ranges);
    fprintf(printer->stream, "%s\n", g_strchomp(row->str));
}

static void print_table(const Printer *printer, Table table)
{
    const GPtrArray *files = printer->report->files;
    guint row_count = 0;
    table.name_width = width_of(table.title);
    for (guint i = 0; i < files->len; i++) {
        const FxFile *file = files->pdata[i];
        if (!has_row(printer, &table, file))
            continue;
        row_count++;
        table.name_width = MAX(table.name_width, width_of(file->label));
        for (guint m = 0; m < table.measure_count; m++)
            table.widths[m] =
                MAX(table.widths[m], width_of(fx_fraction(file->tallies[table.measures[m]]).text));
    }
    if (row_count == 0)
        return;

    fprintf(printer->stream, "%-*s", table.name_width, table.title);
    for (guint m = 0; m < table.measure_count; m++)
        fprintf(printer->stream, "  %-*s", table.widths[m] + 2 + PERCENT_WIDTH,
                fx_measures[table.measures[m]].title);
    fputs("  Missing\n", printer->stream);
    for (guint i = 0; i < files->len; i++)
        if (has_row(printer, &table, files->pdata[i]))
            print_row(printer, &table, files->pdata[i]);
    fputc('\n', printer->stream);
}

/*     C2  b > 0  true 3, false 0: not covered, needs C1=T C2=F */
static void print_condition(const Printer *printer, const FxConditionRow *first, guint32 index,
                            int text_width)
{
    const FxConditionRow *condition = first + index;
    const char *text = condition->text ? condition->text : "";
    FxTally tally = {fx_condition_is_covered(condition) ? 1 : 0, 1};
    fprintf(printer->stream,
            "  C%-2u %s%*s  true %" G_GUINT64_FORMAT ", false %" G_GUINT64_FORMAT ": %s%s%s",
            index + 1, text, MAX(0, text_width - width_of(text)), "", condition->count[true],
            condition->count[false], colour_of(printer, tally),
            tally.covered ? "covered" : "not covered", plain(printer));
    g_autofree char *advice = fx_decision_advice(first, index);
    fprintf(printer->stream, "%s%s\n", advice ? ", " : "", advice ? advice : "");
}

static void print_decision(const Printer *printer, const FxFile *file, const FxConditionRow *first)
{
    constexpr int WIDEST_ALIGNED_TEXT = 40;
    bool is_covered = true;
    int text_width = 0;
    for (guint32 i = 0; i < first->decision_size; i++) {
        is_covered &= fx_condition_is_covered(first + i);
        text_width = MAX(text_width, first[i].text ? width_of(first[i].text) : 0);
    }
    if (is_covered && printer->style->skip_covered)
        return;
    g_autofree char *formula = fx_decision_formula(first);
    fprintf(printer->stream, "%s:%u:%u: %s\n", file->label, first->place.line, first->place.column,
            formula);
    for (guint32 i = 0; i < first->decision_size; i++)
        print_condition(printer, first, i, MIN(text_width, WIDEST_ALIGNED_TEXT));
    fputc('\n', printer->stream);
}

static void print_total(const Printer *printer, const char *title, FxMeasure measure)
{
    FxTally tally = printer->report->tallies[measure];
    if (fx_report_measures(printer->report, measure))
        fprintf(printer->stream, "%s%s: %s%s\n", colour_of(printer, tally), title,
                fx_summary(tally, measure).text, plain(printer));
}

void fx_text_write(const FxReport *report, const FxStyle *style, FILE *stream)
{
    bool is_terminal = fx_is_terminal(fileno(stream));
    const char *no_colour = g_getenv("NO_COLOR");
    Printer printer = {report, style, stream, is_terminal && !(no_colour && *no_colour),
                       is_terminal ? RANGES_ON_A_TERMINAL : G_MAXUINT};
    guint covered_count = 0;
    for (guint i = 0; i < report->files->len; i++) {
        const FxFile *file = report->files->pdata[i];
        covered_count += fx_file_is_covered(file) ? 1 : 0;
        FX_ARRAY_FOREACH (const FxConditionRow, condition, file->conditions)
            if (condition->index == 0)
                print_decision(&printer, file, condition);
    }
    print_table(&printer, (Table){"File", {FX_LINES, FX_BRANCHES}, 2, 0, {}});
    print_table(&printer, (Table){"Changed file", {FX_CHANGED_LINES}, 1, 0, {}});

    if (style->skip_covered && covered_count > 0)
        fprintf(stream, "Fully covered files, not shown: %u\n\n", covered_count);
    FX_ARRAY_FOREACH (const FxNote, note, report->notes)
        fprintf(stream, "Note: %s\n%s", note->message, note + 1 == note_end ? "\n" : "");
    static const FxMeasure order[] = {FX_FUNCTIONS, FX_BRANCHES, FX_CHANGED_LINES, FX_CONDITIONS};
    for (gsize i = 0; i < G_N_ELEMENTS(order); i++)
        print_total(&printer, fx_measures[order[i]].title, order[i]);
    print_total(&printer, "TOTAL", FX_LINES);
}
