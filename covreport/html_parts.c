/* The pieces of markup that the pages of the HTML report share. */
#include "covreport/html.h"

#include "covreport/wording.h"

#include <string.h>

static void write_escaped(FILE *stream, const char *text, const char *end)
{
    static const char *const entities[256] = {
        ['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;"};
    const char *unwritten = text;
    for (; text < end; text++) {
        const char *entity = entities[(guchar)*text];
        if (entity) {
            fwrite(unwritten, 1, (gsize)(text - unwritten), stream);
            fputs(entity, stream);
            unwritten = text + 1;
        }
    }
    fwrite(unwritten, 1, (gsize)(end - unwritten), stream);
}

void fx_html_bytes(FILE *stream, const char *bytes, gsize size)
{
    for (const char *end = bytes + size; bytes < end;) {
        const char *invalid = nullptr;
        bool is_valid = g_utf8_validate_len(bytes, (gsize)(end - bytes), &invalid);
        write_escaped(stream, bytes, invalid);
        if (is_valid)
            return;
        fputs("\uFFFD", stream);
        bytes = invalid + 1;
    }
}

void fx_html_text(FILE *stream, const char *text)
{
    fx_html_bytes(stream, text, strlen(text));
}

void fx_html_begin(FILE *stream, const char *page, const char *title, const char *up)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>",
          stream);
    fx_html_text(stream, title);
    fprintf(stream,
            " \u2013 coverage</title>\n<link rel=\"stylesheet\" href=\"%sreport.css\">\n"
            "<script src=\"%sreport.js\"></script>\n<script src=\"%s%s.js\" defer></script>\n"
            "</head>\n<body class=\"%s-page\">\n<header>\n<h1>",
            up, up, up, page, page);
}

void fx_html_meter(FILE *stream, FxTally tally)
{
    static const char *const grades[] = {
        [FX_GRADE_LOW] = "low", [FX_GRADE_FAIR] = "fair", [FX_GRADE_GOOD] = "good"};
    FxPhrase percent = fx_percent(tally);
    if (tally.total == 0)
        fputs("<span class=\"meter\"><b>\u2013</b></span>", stream);
    else
        fprintf(stream,
                "<span class=\"meter %s\"><b>%s</b> <i style=\"--share:%s\"></i> "
                "<small>%s</small></span>",
                grades[fx_grade(tally)], percent.text, percent.text, fx_fraction(tally).text);
}

void fx_html_totals(FILE *stream, const FxReport *report, const FxTally *tallies)
{
    fputs("<dl class=\"totals\">\n", stream);
    for (FxMeasure measure = 0; measure < FX_MEASURE_COUNT; measure++) {
        if (!fx_report_measures(report, measure))
            continue;
        fprintf(stream, "<div><dt>%s</dt><dd>", fx_measures[measure].title);
        fx_html_meter(stream, tallies[measure]);
        fputs("</dd></div>\n", stream);
    }
    fputs("</dl>\n", stream);
}

void fx_html_notes(FILE *stream, const FxReport *report, const char *label)
{
    fputs("<ul class=\"notes\">", stream);
    FX_ARRAY_FOREACH (const FxNote, note, report->notes) {
        if (label && note->kind != FX_NOTE_SHARED && !g_str_equal(note->file, label))
            continue;
        fputs("<li>", stream);
        fx_html_text(stream, note->message);
        fputs("</li>", stream);
    }
    fputs("</ul>\n", stream);
}
