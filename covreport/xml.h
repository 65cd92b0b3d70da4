/* What the XML formats share, over libxml2's writer. */
#pragma once

#include "covreport/report.h"

#include <libxml/xmlwriter.h>
#include <stdio.h>

/* Begins a document on `stream`, with the report's notes as comments. */
xmlTextWriter *fx_xml_begin(const FxReport *report, FILE *stream);

/* Closes every open element, and frees the writer. */
void fx_xml_finish(xmlTextWriter *xml);

void fx_xml_open(xmlTextWriter *xml, const char *element);
void fx_xml_close(xmlTextWriter *xml);

/* These add an attribute to the open element. `text` must be printable. */
void fx_xml_text(xmlTextWriter *xml, const char *attribute, const char *text);
void fx_xml_number(xmlTextWriter *xml, const char *attribute, guint64 number);
