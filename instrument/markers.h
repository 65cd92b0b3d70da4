/* Follows the line markers of preprocessed text, to tell which line of which file is being read. */
#pragma once

#include "instrument/lexer.h"
#include "instrument/original.h"
#include "instrument/text.h"

/* One reading of a file. */
typedef struct {
    guint32 source;
    const FxOriginal *original;
    guint32 named;       /* the source that the markers name, which #line can change */
    gint64 shift;        /* the true line less the one that the markers give */
    guint32 renumbering; /* the first of its #line directives that has not been met */
    bool lost;           /* the markers name a place that no known #line accounts for */
    guint32 next;        /* the first token of the original that has not been aligned */
} FxInclusion;

typedef struct FxMarkers FxMarkers;

/* Adds the files that it meets to `text->sources`. See fx_text_new() for `main_copy`. */
FxMarkers *fx_markers_new(FxText *text, const char *main_copy);
void fx_markers_free(FxMarkers *markers);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxMarkers, fx_markers_free)

/* Obeys a directive like `# 12 "name" 1 3`. */
void fx_markers_obey(FxMarkers *markers, const FxDirective *directive);

/* The inclusion that is being read; valid until the next marker. */
FxInclusion *fx_markers_inclusion(FxMarkers *markers);

/* The true line, in the file being read, of line `text_line` of the preprocessed text. */
guint32 fx_markers_line(FxMarkers *markers, guint32 text_line);

/* Sets the source and line of a token that stands on true line `line` of the file being read. That
 * is the place which #line names if it exists, as a parser generator's input does. */
void fx_markers_locate(FxMarkers *markers, FxToken *token, guint32 line);
