/* Copies of a source tree to build in. */
#pragma once

#include <glib.h>
#include <sys/types.h>

typedef struct {
    const char *source;   /* absolute, and free of symbolic links */
    const char *target;   /* must not exist */
    const char *left_out; /* a folder to skip, should it lie in the source */
    mode_t umask;         /* modes become those of a checkout made under it */
    time_t age;           /* seconds to take from each modification time */
} FxTreeCopy;

/* Copies folders, files and symbolic links. Objects, libraries and programs are dated 1980, so
 * that a build system makes again those for which it has a rule. */
bool fx_tree_copy(const FxTreeCopy *copy, GError **error);
