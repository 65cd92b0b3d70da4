/* Counts the values of each condition, and how often each value decided the outcome unmasked. */
#pragma once

#include "instrument/trail.h"

/* Adds the probes of a function's decisions, once it has been walked. */
void fx_mcdc_instrument(const FxUnit *unit, const FxRoutine *routine);
