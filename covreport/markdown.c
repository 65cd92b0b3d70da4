/* A Markdown summary, for a pull request's comment or a CI job's page. */
#include "covreport/formats.h"
#include "covreport/wording.h"

#include <string.h>

enum {
    RANGES_PER_FILE = 10 /* comments have a size limit */
};

/* Keeps text from being read as markup, or as the end of a cell. An underscore between letters is
 * never markup. */
static void write_escaped(FILE *stream, const char *text)
{
    for (const char *at = text; *at; at++) {
        bool joins_words =
            *at == '_' && at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        if (*at == '<' || *at == '>' || *at == '&')
            fputs(*at == '<' ? "&lt;" : *at == '>' ? "&gt;" : "&amp;", stream);
        else if (strchr("\\`*_[]|~$#@", *at) && !joins_words)
            fprintf(stream, "\\%c", *at);
        else
            fputc(*at, stream);
    }
}

static void write_cells(FILE *stream, const FxReport *report, const FxTally *tallies)
{
    for (FxMeasure measure = 0; measure < FX_MEASURE_COUNT; measure++) {
        FxTally tally = tallies[measure];
        if (!fx_report_measures(report, measure))
            continue;
        if (tally.total == 0)
            fputs(" | -", stream);
        else
            fprintf(stream, " | %s (%s)", fx_fraction(tally).text, fx_percent(tally).text);
    }
}

static void write_head(FILE *stream, const FxReport *report)
{
    g_autoptr(GString) rule = g_string_new("|:--");
    fputs("| File", stream);
    for (FxMeasure measure = 0; measure < FX_MEASURE_COUNT; measure++) {
        if (fx_report_measures(report, measure)) {
            fprintf(stream, " | %s", fx_measures[measure].title);
            g_string_append(rule, "|--:");
        }
    }
    fprintf(stream, " | %s |\n%s|:--|\n", report->has_diff ? "Missing in the diff" : "Missing",
            rule->str);
}

void fx_markdown_write(const FxReport *report, const FxStyle *style, FILE *stream)
{
    fprintf(stream, "## Coverage\n\n**%s**\n\n",
            fx_summary(report->tallies[FX_LINES], FX_LINES).text);
    if (report->has_diff)
        fprintf(stream, "**%s**\n\n",
                fx_summary(report->tallies[FX_CHANGED_LINES], FX_CHANGED_LINES).text);
    write_head(stream, report);
    for (guint i = 0; i < report->files->len; i++) {
        const FxFile *file = report->files->pdata[i];
        if (style->skip_covered && fx_file_is_covered(file))
            continue;
        fputs("| ", stream);
        write_escaped(stream, file->label);
        write_cells(stream, report, file->tallies);
        g_autofree char *ranges =
            fx_missed_ranges(file, report->has_diff ? FX_CHANGED_LINES : FX_LINES, RANGES_PER_FILE);
        fprintf(stream, " | %s |\n", ranges);
    }
    fputs("| **TOTAL**", stream);
    write_cells(stream, report, report->tallies);
    fputs(" |  |\n", stream);

    for (guint i = 0; i < report->notes->len; i++) {
        fputs(i == 0 ? "\n- Note: " : "- Note: ", stream);
        write_escaped(stream, g_array_index(report->notes, FxNote, i).message);
        fputc('\n', stream);
    }
}
