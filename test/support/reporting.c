/* Takes data through cov-report's steps in memory. */
#include "test/support/reporting.h"

#include "covreport/build.h"

bool runs_add_bytes(FxRuns *runs, GBytes *bytes, GError **error)
{
    g_autoptr(FxDataFile) file = fx_data_file_parse(bytes, g_bytes_hash(bytes), error);
    return file && fx_runs_add_file(runs, file, "test.fxcov", error);
}

GBytes *runs_saved(const FxRuns *runs)
{
    char *bytes = nullptr;
    size_t size = 0;
    FILE *stream = open_memstream(&bytes, &size);
    fx_runs_save(runs, stream);
    fclose(stream);
    return g_bytes_new_take(bytes, size);
}

FxReport *report_of(const FxRuns *runs)
{
    g_autoptr(FxScope) scope = fx_scope_new(nullptr, nullptr, nullptr);
    g_autoptr(FxReport) report = fx_report_new(fx_scope_root(scope));
    if (!fx_report_build(report, runs, &(FxOptions){.scope = scope}, nullptr, nullptr))
        return nullptr;
    return g_steal_pointer(&report);
}

char *report_as(const FxReport *report, FxFormatId format)
{
    char *text = nullptr;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    fx_formats[format].write(report, &(FxStyle){.lcov_mcdc = true}, stream);
    fclose(stream);
    return text;
}
