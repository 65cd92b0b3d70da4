/* Guesses how often a condition is true. A wrong guess costs speed, never a count. */
#pragma once

#include "instrument/routine.h"

/* How many laps a loop is taken to make. */
#define FX_LAPS 8.0

/* The chance that the condition of an `if` is true. */
double fx_odds_of_if(const FxRoutines *routines, const FxStatement *statement);
