/* Replaces a file in one step, by way of a temporary file beside it. */
#pragma once

#include "repro/reader.h"

typedef struct FxReplacement FxReplacement;

/* Begins the new contents of the file that `original` reads, with its mode and, where allowed, its
 * owner. A symbolic link stays, and its target is replaced. */
FxReplacement *fx_replacement_new(const FxReader *original, GError **error);

/* An FxSink that appends to the new contents. fx_replacement_finish() reports a failure. */
void fx_replacement_write(gpointer replacement, const void *bytes, gsize size);

/* Completes the temporary file. The original is still as it was. */
gboolean fx_replacement_finish(FxReplacement *replacement, GError **error);

/* Puts the finished file in the original's place. */
gboolean fx_replacement_commit(FxReplacement *replacement, GError **error);

/* Removes the temporary file, unless it was committed. */
void fx_replacement_free(FxReplacement *replacement);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxReplacement, fx_replacement_free)
