/* Turns a unit's map and values into a file's rows, and adds up the rows of several units. */
#pragma once

#include "covreport/report.h"
#include "covreport/row_table.h"

/* A file whose rows are being gathered. */
typedef struct {
    FxFile *file;
    GStringChunk *strings;
    FxRowTable items, functions, branches, conditions;
} FxRowSink;

/* The rows of `file` will keep their text in `strings`. */
FxRowSink fx_rows_begin(FxFile *file, GStringChunk *strings);

/* Appends the rows of a unit. `sinks` has an entry for each file of its map, null to leave that
 * file out. */
void fx_rows_add(const FxMap *map, const guint64 *values, FxRowSink *const *sinks);

/* Sorts the rows, sums those that are the same thing, and works out the lines. */
void fx_rows_end(FxRowSink *sink);
