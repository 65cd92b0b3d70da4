/* The table of report formats. */
#include "covreport/formats.h"

#include "covreport/output.h"

const FxFormat fx_formats[FX_FORMAT_COUNT] = {
    [FX_HTML] = {"html", nullptr, true},
    [FX_LCOV] = {"lcov", fx_lcov_write, false},
    [FX_JSON] = {"json", fx_json_write, true},
    [FX_COBERTURA] = {"cobertura", fx_cobertura_write, false},
    [FX_SONAR] = {"sonar", fx_sonar_write, false},
    [FX_MARKDOWN] = {"markdown", fx_markdown_write, false},
    [FX_TEXT] = {"text", fx_text_write, false},
};

bool fx_format_write(FxFormatId format, const FxReport *report, const FxStyle *style,
                     const char *path, GError **error)
{
    if (format == FX_HTML)
        return fx_html_write(report, path, error);
    FxOutput output;
    if (!fx_output_open(&output, path, error))
        return false;
    fx_formats[format].write(report, style, output.stream);
    return fx_output_close(&output, error);
}
