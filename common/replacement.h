/* Writes a file in one step, by way of a temporary file beside it. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct FxReplacement FxReplacement;

/* Begins the new contents of `path`. A file that is there passes on its mode and, where allowed,
 * its owner. A symbolic link stays, and its target is replaced. */
FxReplacement *fx_replacement_new(const char *path, GError **error);

/* Takes the new contents. fx_replacement_finish() reports a failed write. */
FILE *fx_replacement_stream(const FxReplacement *replacement);

/* Completes the temporary file. The original is still as it was. */
bool fx_replacement_finish(FxReplacement *replacement, GError **error);

/* Finishes the file if need be, and puts it in the original's place. */
bool fx_replacement_commit(FxReplacement *replacement, GError **error);

/* Removes the temporary file, unless it was committed. */
void fx_replacement_free(FxReplacement *replacement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxReplacement, fx_replacement_free)
