/* The report formats. Each is one file, named after it, with one writer. */
#pragma once

#include "covreport/report.h"

#include <stdio.h>

typedef enum {
    FX_HTML,
    FX_LCOV,
    FX_JSON,
    FX_COBERTURA,
    FX_SONAR,
    FX_MARKDOWN,
    FX_TEXT,
    FX_FORMAT_COUNT
} FxFormatId;

typedef struct {
    gboolean skip_covered;
    gboolean lcov_mcdc;
    gboolean lcov_absolute;
} FxStyle;

/* Failed writes show in the stream's error indicator. */
typedef void FxWriter(const FxReport *report, const FxStyle *style, FILE *stream);

typedef struct {
    const char *name;
    FxWriter *write; /* Null for HTML, which is a folder */
    bool shows_tests;
} FxFormat;

extern const FxFormat fx_formats[FX_FORMAT_COUNT];

/* Writes the report to `path`, or to standard output for "-". */
bool fx_format_write(FxFormatId format, const FxReport *report, const FxStyle *style,
                     const char *path, GError **error);

FxWriter fx_text_write, fx_lcov_write, fx_json_write, fx_cobertura_write, fx_sonar_write,
    fx_markdown_write;
bool fx_html_write(const FxReport *report, const char *folder, GError **error);
