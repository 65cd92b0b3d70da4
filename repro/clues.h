/* Finds the text in a binary that tells of when, where and by what it was built. */
#pragma once

#include "repro/findings.h"
#include "repro/layout.h"

typedef struct {
    FxCause cause;
    gsize offset;
    char *text;
    /* The text is evidence by itself. If not, it is only when another build's differs: a program
     * may well name /var/lib/app. */
    bool is_suspect;
} FxClue;

/* The clues (FxClue) in the contents of a region, in order. */
GArray *fx_clues_find(const GString *bytes, const FxRegion *region);

/* Finds the next text of at least 4 characters that ends in a NUL, from `*offset` on. Sets
 * `*offset` to its start and returns its length, or 0 if there is none. */
gsize fx_next_text(const GString *bytes, gsize *offset);

/* Whether a path is absolute on Unix or on Windows. */
bool fx_is_any_absolute(const char *path);

/* What follows the last slash or backslash. */
const char *fx_any_basename(const char *path);

/* An object's name without its folder and, if it was a compiler's temporary file, without the
 * random part: "/tmp/main-3f09a1.o" gives "main.o". */
char *fx_stable_object_name(const char *path);
