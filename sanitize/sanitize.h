/* The sanitizer's pass over a unit. */
#pragma once

#include "common/checks.h"
#include "instrument/edits.h"
#include "instrument/syntax.h"

/* Adds checks to the user's functions, as edits in FX_LAYER_CHECK. Warnings go to stderr. Fails on
 * a faulty `$config` comment, or an FX_TRY that cannot be made sound. */
bool fx_sanitize(const FxSyntax *syntax, FxChecks checks, FxEdits *edits, GError **error);
