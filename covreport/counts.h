/* The values of any number of units, in total and per context. Zeros take no room. */
#pragma once

#include "common/each.h"
#include "covreport/measured_unit.h"

/* FxMeasuredUnit -> GBytes, its values as pairs. A unit whose values are all zero has no entry. */
typedef GHashTable FxSheet;

typedef struct {
    FxSheet *total;
    GTree *contexts; /* name -> FxSheet, its share of the total */
} FxCounts;

FxCounts *fx_counts_new();
void fx_counts_free(FxCounts *counts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxCounts, fx_counts_free)

/* Adds a unit's `values` to a context, or for "" to the total, and overwrites them. */
void fx_counts_add(FxCounts *counts, const char *context, FxMeasuredUnit *unit, guint64 *values);

/* Adds the total of `more`, and its contexts too if `with_contexts`. */
void fx_counts_add_all(FxCounts *counts, const FxCounts *more, bool with_contexts);

/* Whether no counter of `part` is higher than that of `whole`, in total or in any context. */
bool fx_counts_contain(const FxCounts *whole, const FxCounts *part);

/* Drops the contexts that match none of the fnmatch() `globs`. The sum of the rest is the total. */
void fx_counts_select_contexts(FxCounts *counts, const char *const *globs);

/* A unit's values, indexed by FxValue. */
guint64 *fx_sheet_values(FxSheet *sheet, const FxMeasuredUnit *unit);
