/* Writes .fxcov files as a runtime would, for tests that need exact or unusual data. */
#pragma once

#include "common/map.h"

typedef struct {
    GString *bytes;
    bool swapped;
    guint64 counter_count;
} DataWriter;

/* Begins a file with these maps, in the other byte order if `swapped`. */
DataWriter data_begin(FxMap *const *maps, guint map_count, bool swapped);

/* The arrays have an entry per counter. `baseline` may be null. */
void data_add_slab(DataWriter *writer, guint32 flags, const guint64 *counters, const char *context,
                   const guint64 *baseline);
void data_add_context(DataWriter *writer, const char *context, const guint64 *counters);

/* What is added from now on belongs to the series `id`. */
void data_add_series(DataWriter *writer, guint64 id);

GBytes *data_finish(DataWriter *writer);
