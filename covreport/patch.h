/* Unified diffs, as git and `diff -u` write them. */
#pragma once

#include <glib.h>

/* Lines that were removed, and the ones added in their place. A side with no lines is the gap
 * before its `first`. */
typedef struct {
    guint32 first;
    guint32 count;
} FxLineRange;

typedef enum {
    FX_OLD,
    FX_NEW
} FxSide;

typedef struct {
    FxLineRange sides[2];
    GString *texts[2]; /* of the lines, by side; null where that is not known */
} FxEdit;

typedef struct {
    char *paths[2];       /* by side, as the patch has them; null where there is no file */
    GArray *edits;        /* FxEdit, in order */
    bool is_of_work_tree; /* so its new side is known to be the present text */
} FxChange;

FxChange *fx_change_new();
void fx_change_free(FxChange *change);

/* The FxChange of each file in the patch `text`. An error begins with the line's number. */
GPtrArray *fx_patch_parse(const char *text, GError **error);

/* The old text of a changed file whose new text is `text`. */
GString *fx_change_undo(const FxChange *change, const char *text, gsize size);

/* The name that `text` begins with; null for /dev/null. A tab ends it, and git puts one that has
 * unusual bytes in quotes, with C's escapes. */
char *fx_patch_parse_path(const char *text);
