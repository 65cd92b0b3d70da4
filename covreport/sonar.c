/* SonarQube's generic test coverage format. */
#include "covreport/formats.h"
#include "covreport/xml.h"

static void write_file(xmlTextWriter *xml, const FxFile *file)
{
    fx_xml_open(xml, "file");
    fx_xml_text(xml, "path", file->label);
    FxBranchSpan span = {};
    FX_ARRAY_FOREACH (const FxLine, line, file->lines) {
        fx_file_next_branches(file, line->number, &span);
        fx_xml_open(xml, "lineToCover");
        fx_xml_number(xml, "lineNumber", line->number);
        fx_xml_text(xml, "covered", line->count > 0 ? "true" : "false");
        if (span.tally.total > 0) {
            fx_xml_number(xml, "branchesToCover", span.tally.total);
            fx_xml_number(xml, "coveredBranches", span.tally.covered);
        }
        fx_xml_close(xml);
    }
    fx_xml_close(xml);
}

void fx_sonar_write(const FxReport *report, [[maybe_unused]] const FxStyle *style, FILE *stream)
{
    xmlTextWriter *xml = fx_xml_begin(report, stream);
    fx_xml_open(xml, "coverage");
    fx_xml_number(xml, "version", 1);
    for (guint i = 0; i < report->files->len; i++)
        write_file(xml, report->files->pdata[i]);
    fx_xml_finish(xml);
}
