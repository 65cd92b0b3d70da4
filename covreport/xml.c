/* What the XML formats share, over libxml2's writer. */
#include "covreport/xml.h"

/* A failure stays in the stream's error indicator, for whoever closes it to report. */
static int write_bytes(void *stream, const char *bytes, int size)
{
    fwrite(bytes, 1, (size_t)size, stream);
    return size;
}

xmlTextWriter *fx_xml_begin(const FxReport *report, FILE *stream)
{
    xmlTextWriter *xml =
        xmlNewTextWriter(xmlOutputBufferCreateIO(write_bytes, nullptr, stream, nullptr));
    xmlTextWriterSetIndent(xml, true);
    xmlTextWriterStartDocument(xml, nullptr, "UTF-8", nullptr);
    FX_ARRAY_FOREACH (const FxNote, note, report->notes) {
        /* A comment cannot hold two hyphens in a row. */
        g_autoptr(GString) comment = g_string_new(note->message);
        while (g_string_replace(comment, "--", "- -", 0) > 0)
            ;
        xmlTextWriterWriteFormatComment(xml, " %s ", comment->str);
    }
    return xml;
}

void fx_xml_finish(xmlTextWriter *xml)
{
    xmlTextWriterEndDocument(xml);
    xmlFreeTextWriter(xml);
}

void fx_xml_open(xmlTextWriter *xml, const char *element)
{
    xmlTextWriterStartElement(xml, (const xmlChar *)element);
}

void fx_xml_close(xmlTextWriter *xml)
{
    xmlTextWriterEndElement(xml);
}

void fx_xml_text(xmlTextWriter *xml, const char *attribute, const char *text)
{
    xmlTextWriterWriteAttribute(xml, (const xmlChar *)attribute, (const xmlChar *)text);
}

void fx_xml_number(xmlTextWriter *xml, const char *attribute, guint64 number)
{
    char digits[sizeof "18446744073709551615"];
    g_snprintf(digits, sizeof digits, "%" G_GUINT64_FORMAT, number);
    fx_xml_text(xml, attribute, digits);
}
