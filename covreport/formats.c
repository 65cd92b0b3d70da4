/* The table of report formats. */
#include "covreport/formats.h"

#include "covreport/output.h"

const FxFormat fx_formats[FX_FORMAT_COUNT] = {
    [FX_HTML] = {"html", NULL, TRUE},
    [FX_LCOV] = {"lcov", fx_lcov_write, FALSE},
    [FX_JSON] = {"json", fx_json_write, TRUE},
    [FX_COBERTURA] = {"cobertura", fx_cobertura_write, FALSE},
    [FX_SONAR] = {"sonar", fx_sonar_write, FALSE},
    [FX_MARKDOWN] = {"markdown", fx_markdown_write, FALSE},
    [FX_TEXT] = {"text", fx_text_write, FALSE},
};

gboolean fx_format_write(FxFormatId format, const FxReport *report, const FxStyle *style,
                         const char *path, GError **error)
{
    if (format == FX_HTML)
        return fx_html_write(report, path, error);
    FxOutput output;
    if (!fx_output_open(&output, path, error))
        return FALSE;
    fx_formats[format].write(report, style, output.stream);
    return fx_output_close(&output, error);
}
