/* Sums the rows that several units have for the same thing, and sorts them. A unit's rows come
 * nearly in order, and a header's are much the same in every unit, so most rows are appended or
 * summed after a comparison or two. */
#include "covreport/row_table.h"

#include <string.h>

/* A new row may push back this many to keep the table sorted. */
static constexpr int MOST_MOVED_ROWS = 64;

static gpointer row_at(const FxRowTable *table, const FxRowKind *kind, gsize index)
{
    return table->rows->data + index * kind->size;
}

/* Moves `next` to the first sorted row that is not before `row`. True if the two are equal. */
static bool seek(FxRowTable *table, const FxRowKind *kind, gconstpointer row)
{
    guint low = 0;
    guint high = table->sorted_count;
    for (guint probe = MIN(table->next, high - 1); low < high; probe = low + (high - low) / 2) {
        int order = kind->compare(row_at(table, kind, probe), row);
        if (order == 0) {
            table->next = probe;
            return true;
        }
        if (order < 0)
            low = probe + 1;
        else
            high = probe;
    }
    table->next = low;
    return false;
}

void fx_row_table_add(FxRowTable *table, const FxRowKind *kind, gconstpointer row)
{
    if (seek(table, kind, row)) {
        kind->sum(row_at(table, kind, table->next++), row);
    } else if (table->rows->len - table->next <= MOST_MOVED_ROWS) {
        g_array_insert_vals(table->rows, table->next++, row, 1);
        table->sorted_count++;
    } else {
        g_array_append_vals(table->rows, row, 1);
        if (table->rows->len / 2 >= table->sorted_count)
            fx_row_table_settle(table, kind);
    }
}

void fx_row_table_settle(FxRowTable *table, const FxRowKind *kind)
{
    if (table->sorted_count == table->rows->len)
        return;
    g_array_sort(table->rows, kind->compare);
    guint last = 0;
    for (guint i = 1; i < table->rows->len; i++) {
        if (kind->compare(row_at(table, kind, last), row_at(table, kind, i)) == 0)
            kind->sum(row_at(table, kind, last), row_at(table, kind, i));
        else if (++last != i)
            memcpy(row_at(table, kind, last), row_at(table, kind, i), kind->size);
    }
    table->sorted_count = last + 1;
    g_array_set_size(table->rows, table->sorted_count);
}
