/* Sums the rows that several units have for the same thing, and sorts them. */
#pragma once

#include <glib.h>

/* Rows up to `sorted_count` are in order and all different. */
typedef struct {
    GArray *rows;
    guint sorted_count;
    guint next; /* where among those the next row is likely to be */
} FxRowTable;

typedef struct {
    gsize size;
    GCompareFunc compare;
    void (*sum)(gpointer sum, gconstpointer row);
} FxRowKind;

/* Adds `row` to an equal one, or appends it. */
void fx_row_table_add(FxRowTable *table, const FxRowKind *kind, gconstpointer row);

/* Leaves all rows in order and different. */
void fx_row_table_settle(FxRowTable *table, const FxRowKind *kind);
