/* Sums up rounds of measurements from a machine whose speed comes and goes. */
#pragma once

#include <glib.h>

/* `values` has `rounds` rows, each with a positive measurement of each of the `contenders`. Sets
 * each contender's entry of `typical` to its median share of a round, times the median round. So a
 * change of speed between rounds cancels, and a run that alone met one is outvoted. The best runs
 * would not do: they may come from spells of different speed. */
void rounds_summarise(const double *values, guint rounds, guint contenders, double *typical);
