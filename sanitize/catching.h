/* Brings the inert macros of <fxsan.h> to life. */
#pragma once

#include "sanitize/pass.h"

/* Turns on FX_RETHROW and fxsan_set_handler throughout the unit. */
void fx_catching_activate(FxPass *pass);

/* Rewrites each FX_TRY of the pass's function. Fails if it cannot make one sound. */
bool fx_catching_rewrite(FxPass *pass, GError **error);
