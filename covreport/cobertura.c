/* Cobertura XML, valid under its DTD 04, in the form that GitLab, Jenkins and Codecov read. A
 * folder is a package, and a file a class. */
#include "covreport/formats.h"
#include "covreport/wording.h"
#include "covreport/xml.h"

#include <string.h>
#include <time.h>

static void write_rate(xmlTextWriter *xml, const char *attribute, FxTally tally)
{
    guint parts = fx_hundredths(tally);
    g_autofree char *rate = g_strdup_printf("%u.%04u", parts / 10000, parts % 10000);
    fx_xml_text(xml, attribute, rate);
}

static void write_rates(xmlTextWriter *xml, FxTally lines, FxTally branches)
{
    write_rate(xml, "line-rate", lines);
    write_rate(xml, "branch-rate", branches);
    fx_xml_number(xml, "complexity", 0);
}

static void write_line(xmlTextWriter *xml, const FxLine *line, FxTally branches)
{
    fx_xml_open(xml, "line");
    fx_xml_number(xml, "number", line->number);
    /* Jenkins reads a count that overflows 32 bits as 0. */
    fx_xml_number(xml, "hits", MIN(line->count, G_MAXINT32));
    fx_xml_text(xml, "branch", branches.total > 0 ? "true" : "false");
    if (branches.total > 0) {
        g_autofree char *percent = g_strdup_printf("%u%%", fx_hundredths(branches) / 100);
        g_autofree char *coverage = g_strdup_printf("%s (%s)", percent, fx_fraction(branches).text);
        fx_xml_text(xml, "condition-coverage", coverage);
        fx_xml_open(xml, "conditions");
        fx_xml_open(xml, "condition");
        fx_xml_number(xml, "number", 0);
        fx_xml_text(xml, "type", "jump");
        fx_xml_text(xml, "coverage", percent);
        fx_xml_close(xml);
        fx_xml_close(xml);
    }
    fx_xml_close(xml);
}

/* A method lists only its first line. Its other lines are in the class, and listing them twice
 * would double the file, of which GitLab reads at most 10 MiB. */
static void write_method(xmlTextWriter *xml, const FxFile *file, const FxFunctionRow *function,
                         const char *name, const FxTally *branches_by_line)
{
    guint first = fx_file_seek_line(file, function->place.line);
    FxTally lines = {};
    FxTally branches = {};
    for (guint i = first; i < file->lines->len; i++) {
        const FxLine *line = &g_array_index(file->lines, FxLine, i);
        if (i > first && line->number > function->end_line)
            break;
        fx_tally_add(&lines, (FxTally){line->count > 0 ? 1 : 0, 1});
        fx_tally_add(&branches, branches_by_line[i]);
    }
    fx_xml_open(xml, "method");
    fx_xml_text(xml, "name", name);
    fx_xml_text(xml, "signature", "()");
    write_rates(xml, lines, branches);
    fx_xml_open(xml, "lines");
    write_line(xml, &(FxLine){.number = function->place.line, .count = function->count},
               (FxTally){});
    fx_xml_close(xml);
    fx_xml_close(xml);
}

/* Jenkins refuses two classes of one name, as a.b.c and a_b.c would get. */
static char *name_class(const FxFile *file, GHashTable *taken)
{
    g_autofree char *plain = g_strdelimit(g_path_get_basename(file->label), ".", '_');
    char *name = g_strdup(plain);
    for (guint attempt = 2; g_hash_table_contains(taken, name); attempt++) {
        g_free(name);
        name = g_strdup_printf("%s_%u", plain, attempt);
    }
    g_hash_table_add(taken, name);
    return name;
}

static void write_class(xmlTextWriter *xml, const FxFile *file, const char *name)
{
    g_autofree FxTally *branches_by_line = g_new(FxTally, file->lines->len);
    FxBranchSpan span = {};
    for (guint i = 0; i < file->lines->len; i++) {
        fx_file_next_branches(file, g_array_index(file->lines, FxLine, i).number, &span);
        branches_by_line[i] = span.tally;
    }
    fx_xml_open(xml, "class");
    fx_xml_text(xml, "name", name);
    fx_xml_text(xml, "filename", file->label);
    write_rates(xml, file->tallies[FX_LINES], file->tallies[FX_BRANCHES]);

    fx_xml_open(xml, "methods");
    g_auto(GStrv) names = fx_unique_function_names(file);
    for (guint i = 0; i < file->functions->len; i++)
        write_method(xml, file, &g_array_index(file->functions, FxFunctionRow, i), names[i],
                     branches_by_line);
    fx_xml_close(xml);

    fx_xml_open(xml, "lines");
    for (guint i = 0; i < file->lines->len; i++)
        write_line(xml, &g_array_index(file->lines, FxLine, i), branches_by_line[i]);
    fx_xml_close(xml);
    fx_xml_close(xml);
}

static void write_package(xmlTextWriter *xml, const char *name, const GPtrArray *files)
{
    FxTally lines = {};
    FxTally branches = {};
    for (guint i = 0; i < files->len; i++) {
        const FxFile *file = files->pdata[i];
        fx_tally_add(&lines, file->tallies[FX_LINES]);
        fx_tally_add(&branches, file->tallies[FX_BRANCHES]);
    }
    fx_xml_open(xml, "package");
    fx_xml_text(xml, "name", name);
    write_rates(xml, lines, branches);
    fx_xml_open(xml, "classes");
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (guint i = 0; i < files->len; i++)
        write_class(xml, files->pdata[i], name_class(files->pdata[i], taken));
    fx_xml_close(xml);
    fx_xml_close(xml);
}

static void write_packages(xmlTextWriter *xml, const FxReport *report)
{
    g_autoptr(GTree) packages =
        g_tree_new_full(fx_compare_strings, nullptr, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < report->files->len; i++) {
        FxFile *file = report->files->pdata[i];
        g_autofree char *name = g_strdelimit(g_path_get_dirname(file->label), "/", '.');
        if (!g_tree_lookup(packages, name))
            g_tree_insert(packages, g_strdup(name), g_ptr_array_new());
        g_ptr_array_add(g_tree_lookup(packages, name), file);
    }
    fx_xml_open(xml, "packages");
    FX_TREE_FOREACH (node, packages)
        write_package(xml, g_tree_node_key(node), g_tree_node_value(node));
    fx_xml_close(xml);
}

void fx_cobertura_write(const FxReport *report, [[maybe_unused]] const FxStyle *style, FILE *stream)
{
    FxTally lines = report->tallies[FX_LINES];
    FxTally branches = report->tallies[FX_BRANCHES];
    xmlTextWriter *xml = fx_xml_begin(report, stream);
    fx_xml_open(xml, "coverage");
    write_rates(xml, lines, branches);
    fx_xml_number(xml, "lines-covered", lines.covered);
    fx_xml_number(xml, "lines-valid", lines.total);
    fx_xml_number(xml, "branches-covered", branches.covered);
    fx_xml_number(xml, "branches-valid", branches.total);
    fx_xml_text(xml, "version", "fxcc " FXCC_VERSION);
    /* Not SOURCE_DATE_EPOCH: Codecov drops a report that is over 12 hours old. */
    fx_xml_number(xml, "timestamp", (guint64)time(nullptr));

    g_autofree char *root = fx_printable(report->root);
    fx_xml_open(xml, "sources");
    xmlTextWriterWriteElement(xml, (const xmlChar *)"source", (const xmlChar *)root);
    fx_xml_close(xml);
    write_packages(xml, report);
    fx_xml_finish(xml);
}
