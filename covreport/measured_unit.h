/* A translation unit, as cov-report keeps it. An unpacked map is many times the size of a packed
 * one, and repeats every header that the unit includes, so a project's maps stay packed. */
#pragma once

#include "common/data_file.h"

typedef struct {
    guint64 id;
    guint32 counter_count;
    gsize value_count;
    GBytes *packed;
    GBytes *derivations; /* each as varints: how many are added and subtracted, then those */
    FxMap *kept_map;     /* or null */
    char *origin;        /* the first, in name order, of its data files, or else of its objects */
    bool has_counts;     /* a data file has held it */
} FxMeasuredUnit;

/* Checks the map, and gives null and an error if it is damaged. With `keep_map`,
 * fx_measured_unit_map() need not unpack it again. */
FxMeasuredUnit *fx_measured_unit_new(const FxPackedMap *packed, bool keep_map, GError **error);
void fx_measured_unit_free(FxMeasuredUnit *unit);

/* The unit's map, for the caller to free. */
FxMap *fx_measured_unit_map(const FxMeasuredUnit *unit);

/* A zero for each FxValue of the unit. */
guint64 *fx_measured_unit_new_values(const FxMeasuredUnit *unit);

/* Fills in the derived `values` from the counters among them. What is subtracted comes from
 * `later`, a later reading of the counters, so that a running program is never ahead of itself. */
void fx_measured_unit_derive(const FxMeasuredUnit *unit, guint64 *values, const guint64 *later);
