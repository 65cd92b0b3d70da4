/* Which checks are on at each place: the command line's, as changed by `$config` comments and
 * `no_sanitize` attributes. */
#pragma once

#include "common/checks.h"
#include "instrument/syntax.h"

typedef struct FxSwitches FxSwitches;

/* Fails on a `$config` comment that it does not understand. */
FxSwitches *fx_switches_new(const FxSyntax *syntax, FxChecks requested, GError **error);
void fx_switches_free(FxSwitches *switches);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxSwitches, fx_switches_free)

/* The checks that are on at a token of a function. */
FxChecks fx_switches_at(const FxSwitches *switches, const FxDefinition *function, guint32 token);
