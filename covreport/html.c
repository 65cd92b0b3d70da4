/* The HTML report's folder: index.html, a page per source under files/, and the assets. */
#include "covreport/html.h"

#include "common/embedded.h"
#include "covreport/formats.h"
#include "covreport/output.h"
#include "covreport/progress.h"
#include "covreport/wording.h"

#include <string.h>
#include <unistd.h>
#include <xxhash.h>

extern const FxEmbeddedFile fx_html_assets[];

static const char pages_folder[] = "files";

/* A name that needs no escaping in a link or on any file system: "app.c.0123456789abcdef.html". */
static char *name_page(const FxFile *file)
{
    g_autofree char *base = g_path_get_basename(file->name);
    g_strcanon(base, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "._-", '_');
    return g_strdup_printf("%.100s.%016" G_GINT64_MODIFIER "x.html", base,
                           (guint64)XXH3_64bits(file->name, strlen(file->name)));
}

static void write_row(FILE *stream, const FxReport *report, const FxFile *file)
{
    g_autofree char *page = name_page(file);
    fprintf(stream, "<tr><th scope=\"row\"><a href=\"%s/%s\">", pages_folder, page);
    fx_html_text(stream, file->label);
    fputs("</a></th>", stream);
    for (FxMeasure measure = 0; measure < FX_MEASURE_COUNT; measure++) {
        if (fx_report_measures(report, measure)) {
            fputs("<td>", stream);
            fx_html_meter(stream, file->tallies[measure]);
            fputs("</td>", stream);
        }
    }
    FxTally lines = file->tallies[FX_LINES];
    fprintf(stream, "<td>%" G_GUINT64_FORMAT "</td></tr>\n", lines.total - lines.covered);
}

static void write_index(FILE *stream, const FxReport *report)
{
    g_autofree char *project = g_path_get_basename(report->root);
    fx_html_begin(stream, "index", project, "");
    fputs("Coverage of <strong>", stream);
    fx_html_text(stream, project);
    fputs("</strong></h1>\n</header>\n<main>\n", stream);
    fx_html_totals(stream, report, report->tallies);
    fx_html_notes(stream, report, nullptr);

    fputs("<table id=\"files\">\n<thead><tr><th>File</th>", stream);
    for (FxMeasure measure = 0; measure < FX_MEASURE_COUNT; measure++)
        if (fx_report_measures(report, measure))
            fprintf(stream, "<th>%s</th>", fx_measures[measure].title);
    fputs("<th>Missed</th></tr></thead>\n<tbody>\n", stream);
    for (guint i = 0; i < report->files->len; i++)
        write_row(stream, report, report->files->pdata[i]);
    fprintf(stream,
            "</tbody>\n</table>\n<footer>%s \u00b7 fxcc " FXCC_VERSION "</footer>\n"
            "</main>\n</body>\n</html>\n",
            fx_summary(report->tallies[FX_LINES], FX_LINES).text);
}

static bool write_assets(const char *folder, GError **error)
{
    for (const FxEmbeddedFile *asset = fx_html_assets; asset->name; asset++) {
        g_autofree char *path = g_build_filename(folder, strrchr(asset->name, '/'), nullptr);
        FxOutput output;
        if (!fx_output_open(&output, path, error))
            return false;
        fwrite(asset->bytes, 1, asset->size, output.stream);
        if (!fx_output_close(&output, error))
            return false;
    }
    return true;
}

/* An earlier report's pages would go on showing its counts. */
static void remove_other_pages(const char *folder, GHashTable *written)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, nullptr);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, nullptr);
        if (!g_hash_table_contains(written, name) &&
            g_regex_match_simple("\\.[0-9a-f]{16}\\.html$", name, G_REGEX_RAW, 0))
            unlink(path);
    }
}

static bool write_pages(const FxReport *report, const char *folder, GError **error)
{
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    g_auto(FxProgress) progress = fx_progress_begin("Writing", report->files->len);
    for (guint i = 0; i < report->files->len; i++) {
        char *name = name_page(report->files->pdata[i]);
        g_autofree char *path = g_build_filename(folder, name, nullptr);
        g_hash_table_add(written, name);
        FxOutput output;
        if (!fx_output_open(&output, path, error))
            return false;
        fx_html_source_page(output.stream, report, report->files->pdata[i]);
        if (!fx_output_close(&output, error))
            return false;
        fx_progress_step(&progress);
    }
    remove_other_pages(folder, written);
    return true;
}

bool fx_html_write(const FxReport *report, const char *folder, GError **error)
{
    g_autofree char *pages = g_build_filename(folder, pages_folder, nullptr);
    g_autofree char *index = g_build_filename(folder, "index.html", nullptr);
    FxOutput output;
    if (!write_assets(folder, error) || !write_pages(report, pages, error) ||
        !fx_output_open(&output, index, error))
        return false;
    write_index(output.stream, report);
    return fx_output_close(&output, error);
}
