/* The text that libclang is given: the unit's tokens, less what it need not read, and with
 * stand-ins for what only gcc understands. */
#pragma once

#include "instrument/declaration.h"
#include "instrument/target.h"

typedef struct {
    GString *text;
    GArray *token_at; /* guint32: for each byte, the token that it stands for */
    guint8 *inexact;  /* for each token, whether its stand-in may differ in size or value */
} FxView;

/* `declarations` and `attributes` are those of FxSyntax. */
FxView *fx_view_new(const FxTarget *target, const GArray *declarations, const GArray *attributes);
void fx_view_free(FxView *view);
