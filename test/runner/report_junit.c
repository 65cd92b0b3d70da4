/* The JUnit XML report, with Maven Surefire's element for a flaky case. */
#include "test/runner/report.h"

#include <libxml/xmlwriter.h>
#include <stdio.h>

static const char *const result_elements[RESULT_COUNT] = {
    [RESULT_FLAKY] = "flakyFailure", [RESULT_FAILED] = "failure", [RESULT_SKIPPED] = "skipped"};

static void write_count(xmlTextWriter *writer, const char *name, guint count)
{
    xmlTextWriterWriteFormatAttribute(writer, BAD_CAST name, "%u", count);
}

static void write_result(xmlTextWriter *writer, const Case *test)
{
    /* XML 1.0 cannot hold control characters, not even escaped. */
    g_autoptr(GRegex) control = g_regex_new("[^\\P{Cc}\\t\\n]|[\\x{FFFE}\\x{FFFF}]", 0, 0, nullptr);
    g_autofree char *text = g_regex_replace_literal(control, test->message, -1, 0, "?", 0, nullptr);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 2);
    xmlTextWriterStartElement(writer, BAD_CAST result_elements[test->result]);
    xmlTextWriterWriteFormatAttribute(writer, BAD_CAST "message", "%s: %s",
                                      disposition_names[test->disposition], lines[0]);
    xmlTextWriterWriteString(writer, BAD_CAST text);
    xmlTextWriterEndElement(writer);
}

static void write_case(xmlTextWriter *writer, const Case *test)
{
    g_autofree char *folder = g_path_get_dirname(test->name);
    xmlTextWriterStartElement(writer, BAD_CAST "testcase");
    xmlTextWriterWriteAttribute(writer, BAD_CAST "name", BAD_CAST test->name);
    xmlTextWriterWriteAttribute(writer, BAD_CAST "classname", BAD_CAST folder);
    xmlTextWriterWriteFormatAttribute(writer, BAD_CAST "time", "%.3f", test->duration);
    if (test->result != RESULT_PASSED)
        write_result(writer, test);
    xmlTextWriterEndElement(writer);
}

void report_junit(const Run *run)
{
    xmlTextWriter *writer = xmlNewTextWriter(xmlOutputBufferCreateFile(stdout, nullptr));
    xmlTextWriterSetIndent(writer, 1);
    xmlTextWriterStartDocument(writer, nullptr, "UTF-8", nullptr);
    xmlTextWriterStartElement(writer, BAD_CAST "testsuites");
    xmlTextWriterStartElement(writer, BAD_CAST "testsuite");
    xmlTextWriterWriteAttribute(writer, BAD_CAST "name", BAD_CAST run->profile);
    write_count(writer, "tests", run->cases->len);
    write_count(writer, "failures", run_count(run, RESULT_FAILED));
    write_count(writer, "errors", 0);
    write_count(writer, "skipped", run_count(run, RESULT_SKIPPED));
    xmlTextWriterWriteFormatAttribute(writer, BAD_CAST "time", "%.3f", run->duration);
    for (guint i = 0; i < run->cases->len; i++)
        write_case(writer, run->cases->pdata[i]);
    xmlTextWriterEndDocument(writer);
    xmlFreeTextWriter(writer);
}
