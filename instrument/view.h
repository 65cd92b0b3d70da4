/* The text that libclang is given: the unit's tokens, less what it need not read, and with
 * stand-ins for what only gcc understands. */
#pragma once

#include "instrument/view_plan.h"

typedef struct {
    GString *text;
    GArray *token_at; /* guint32: for each byte, the token that it stands for */
    guint8 *inexact;  /* for each token, whether its stand-in may differ in size or value */
} FxView;

/* With `as_c17`, it also has stand-ins for the keywords and numbers of C23. */
FxView *fx_view_new(const FxTarget *target, const FxViewPlan *plan, bool as_c17);
void fx_view_free(FxView *view);
