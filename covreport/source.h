/* A source file's text, by lines. A line ends at LF, CR LF or a lone CR, as for the compilers. */
#pragma once

#include "covreport/report.h"

typedef struct {
    GBytes *bytes;
    const char *text; /* without a byte order mark; does not end in NUL */
    const char *end;
    GArray *line_starts; /* gsize; null until a line is asked for */
} FxSource;

/* Whether the name is that of a C source or header. */
bool fx_is_c_source(const char *path);

/* The text that the counts of `file` belong to, or null if that is not at hand. */
FxSource *fx_source_open(const FxFile *file);
void fx_source_free(FxSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxSource, fx_source_free)

/* The number of the line that holds the byte `at`. */
guint32 fx_source_line_at(FxSource *source, const char *at);

/* The byte at a line and column, both from 1; the text's end if that is past it. */
const char *fx_source_at(FxSource *source, guint32 line, guint32 column);
