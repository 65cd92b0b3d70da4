/* Fuzzes the .fxcov reader, and all that is done with what it reads. An input that is not an .fxcov
 * is taken as an unpacked map and given a valid checksum, which a fuzzer could never guess. */
#include "covreport/html.h"
#include "test/support/data_writer.h"
#include "test/support/reporting.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

static GBytes *file_around_map(const guint8 *data, size_t size)
{
    enum {
        MOST_COUNTERS = 127 /* which fit in the map's first byte */
    };
    if (size == 0 || data[0] > MOST_COUNTERS)
        return g_bytes_new(nullptr, 0);
    g_autoptr(GBytes) packed = fx_map_seal(data, size, data[0]);
    g_autoptr(FxMap) map =
        fx_map_unpack(g_bytes_get_data(packed, nullptr), g_bytes_get_size(packed), nullptr);
    if (!map)
        return g_bytes_new(nullptr, 0);
    guint64 counters[MOST_COUNTERS];
    for (guint i = 0; i < MOST_COUNTERS; i++)
        counters[i] = i % 3;
    DataWriter writer = data_begin(&map, 1, false);
    data_add_slab(&writer, 0, counters, "test", nullptr);
    return data_finish(&writer);
}

/* Keeps the reports from reading any source but this folder's. */
static void confine_paths(const FxRuns *runs)
{
    FX_TREE_FOREACH (node, runs->units)
        FX_ARRAY_FOREACH (FxMapFile, file,
                          ((FxMeasuredUnit *)g_tree_node_value(node))->kept_map->files) {
            char *name = g_path_get_basename(file->path);
            g_free(file->path);
            file->path = g_canonicalize_filename(name, nullptr);
            g_free(name);
        }
}

static void write_every_format(const FxReport *report)
{
    for (FxFormatId format = 0; format < FX_FORMAT_COUNT; format++)
        if (fx_formats[format].write)
            g_free(report_as(report, format));
    FILE *sink = fopen("/dev/null", "w");
    g_assert_nonnull(sink);
    for (guint i = 0; i < report->files->len; i++)
        fx_html_source_page(sink, report, report->files->pdata[i]);
    fclose(sink);
}

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    bool is_file = size >= FXCOV_MAGIC_SIZE && memcmp(data, FXCOV_MAGIC, FXCOV_MAGIC_SIZE) == 0;
    g_autoptr(GBytes) bytes = is_file ? g_bytes_new(data, size) : file_around_map(data, size);
    g_autoptr(FxRuns) runs = fx_runs_new(FX_KEEP_SERIES);
    if (!runs_add_bytes(runs, bytes, nullptr))
        return 0;

    g_autoptr(GBytes) saved = runs_saved(runs);
    g_assert_true(runs_add_bytes(runs, saved, nullptr));
    fx_runs_finish(runs);
    confine_paths(runs);
    g_autoptr(FxReport) report = report_of(runs);
    if (report)
        write_every_format(report);
    return 0;
}
