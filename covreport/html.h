/* What the pages of the HTML report share. The pages hold the figures and the sources; the scripts
 * in assets/ make the tree and the listing from them. */
#pragma once

#include "covreport/report.h"

#include <stdio.h>

/* Writes any bytes as text, in an element or a quoted attribute. */
void fx_html_bytes(FILE *stream, const char *bytes, gsize size);
void fx_html_text(FILE *stream, const char *text);

/* Writes all up to the heading's content. `page` names its script; `up` leads to the top folder. */
void fx_html_begin(FILE *stream, const char *page, const char *title, const char *up);

/* Writes a tally as a percentage, a bar and a fraction. */
void fx_html_meter(FILE *stream, FxTally tally);

/* Writes a meter for each measure of the report. */
void fx_html_totals(FILE *stream, const FxReport *report, const FxTally *tallies);

/* Writes the notes on the file `label`, or all notes for null. */
void fx_html_notes(FILE *stream, const FxReport *report, const char *label);

/* Writes the page of one source file. */
void fx_html_source_page(FILE *stream, const FxReport *report, const FxFile *file);
