/* The list of changes that the passes make to the text, and the text that results.
 *
 * Edits hold no newlines, so every token stays on its line. Around one token, the edits of an outer
 * layer enclose those of an inner one. Within a layer they appear in the order in which they were
 * made: so insert the opening text on the way down a tree, and the closing text on the way up. */
#pragma once

#include "instrument/text.h"

typedef enum {
    FX_LAYER_CALL, /* innermost */
    FX_LAYER_CHECK,
    FX_LAYER_CONDITION,
    FX_LAYER_ASSIGNMENT, /* a check of `x += a && b`, which ends where a condition does */
    FX_LAYER_STATEMENT
} FxLayer;

typedef struct FxEdits FxEdits;

FxEdits *fx_edits_new(const FxText *text);
void fx_edits_free(FxEdits *edits);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxEdits, fx_edits_free)

/* Inserts text directly before or after a token. Spaces keep it apart from its neighbours. */
void fx_edits_before(FxEdits *edits, FxLayer layer, guint32 token, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void fx_edits_after(FxEdits *edits, FxLayer layer, guint32 token, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Puts other text in a token's place. The last replacement wins. */
void fx_edits_replace(FxEdits *edits, guint32 token, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Whether text has been inserted at a token in a layer. */
bool fx_edits_touch(const FxEdits *edits, FxLayer layer, guint32 token);

/* Declarations to go before the unit's first token; append to them. They may hold newlines, but no
 * macros or directives. */
GString *fx_edits_prologue(FxEdits *edits);

/* The edited text. The #define and #undef lines are left out unless `keep_macros` is set. */
GString *fx_edits_apply(FxEdits *edits, bool keep_macros);
