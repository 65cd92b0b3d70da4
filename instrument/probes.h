/* The C text of coverage on each target: how a function finds its counters, how it increments one,
 * and how the unit presents itself to the runtime (runtime/fxcov_abi.h). */
#pragma once

#include "common/map.h"
#include "instrument/target.h"

/* The variable through which a function reaches its counters. */
#define FX_BASE "__fxb"
#define FX_BASE_DECLARATION "register char *" FX_BASE

typedef struct FxProbes FxProbes;

FxProbes *fx_probes_new(const FxTarget *target, bool atomic);
void fx_probes_free(FxProbes *probes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxProbes, fx_probes_free)

/* What opens a function that has probes: a declaration, and perhaps statements. */
const char *fx_probes_entry(const FxProbes *probes);

/* Appends a statement, or an expression that may stand before a comma, which adds one to a counter.
 * With `alone` it needs no entry, and so may run on any thread. */
void fx_probes_statement(FxProbes *probes, FxValue counter, bool alone, GString *text);
void fx_probes_expression(FxProbes *probes, FxValue counter, bool alone, GString *text);

/* A tally adds the value of a condition to a counter, from this variable. */
#define FX_TALLY "__fxt"

/* Whether a tally may cost less than a jump to a probe. */
bool fx_probes_can_tally(const FxProbes *probes);

/* Appends one, as a statement. With `hides`, the compiler forgets what the variable holds. */
void fx_probes_tally(const FxProbes *probes, FxValue counter, bool hides, GString *text);

/* Appends the declarations that the probes rely on, and the map. */
void fx_probes_unit(const FxProbes *probes, const FxMap *map, GString *prologue);
