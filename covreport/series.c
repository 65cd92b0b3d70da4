/* Turns the counters of one series of runs into values, per unit and per context. */
#include "covreport/series.h"

#include <stdatomic.h>

/* A unit's place in the data file. */
typedef struct {
    FxMeasuredUnit *unit;
    guint64 first_counter;
    guint64 first_value;
    guint64 *values; /* allocated while the unit has counts to be added */
} Member;

typedef struct {
    const FxDataFile *file;
    const FxSeries *series;
    GArray *members;
    FxCounts *counts;
} Reader;

static guint64 *values_of(Member *member)
{
    if (!member->values)
        member->values = fx_measured_unit_new_values(member->unit);
    return member->values;
}

static void spread_slab(const FxDataFile *file, const FxSlab *slab, Member *member)
{
    for (guint32 i = 0; i < member->unit->counter_count; i++) {
        guint64 at = member->first_counter + i;
        guint64 before = slab->baseline ? fx_data_file_load(file, slab->baseline + at) : 0;
        guint64 now = fx_data_file_load(file, slab->counters + at);
        if (now > before)
            values_of(member)[1 + i] += now - before;
    }
}

/* Null if all are zero. */
static guint64 *sum_slabs(const Reader *reader, Member *member)
{
    FX_ARRAY_FOREACH (const FxSlab, slab, reader->series->slabs)
        spread_slab(reader->file, slab, member);
    return g_steal_pointer(&member->values);
}

static void add_slabs_to_total(const Reader *reader, Member *member)
{
    g_autofree guint64 *values = sum_slabs(reader, member);
    if (!values)
        return;
    atomic_thread_fence(memory_order_acquire);
    g_autofree guint64 *later = sum_slabs(reader, member);
    fx_measured_unit_derive(member->unit, values, later ? later : values);
    fx_counts_add(reader->counts, "", member->unit, values);
}

static void spread_pairs(const Reader *reader, FxPairReader pairs, bool of_values)
{
    Member *member = (Member *)(void *)reader->members->data;
    guint left = reader->members->len;
    for (guint64 index = 0, entry = 0; left > 0 && fx_pairs_next(&pairs, &index, &entry);) {
        for (; left > 1 && index >= (of_values ? member[1].first_value : member[1].first_counter);
             left--)
            member++;
        guint64 value = of_values ? index - member->first_value : index - member->first_counter + 1;
        values_of(member)[value] += entry;
    }
}

/* Adds a share's counts to the values of the members that they fall in. */
static void spread_share(const Reader *reader, const FxShare *share)
{
    if (share->kind != FX_SHARE_SLAB) {
        spread_pairs(reader, share->pairs, share->kind == FX_SHARE_VALUES);
        return;
    }
    FX_ARRAY_FOREACH (Member, member, reader->members)
        spread_slab(reader->file, &share->slab, member);
}

/* Moves what has been spread into the context of `share`, or into the total. */
static void collect_shares(const Reader *reader, const FxShare *share)
{
    FX_ARRAY_FOREACH (Member, member, reader->members) {
        if (!member->values)
            continue;
        g_autofree guint64 *values = g_steal_pointer(&member->values);
        if (share->kind != FX_SHARE_VALUES)
            fx_measured_unit_derive(member->unit, values, values);
        fx_counts_add(reader->counts, share->context, member->unit, values);
    }
}

/* Shares of one context are summed before values are derived, as the slabs of the total are. */
static bool are_summed_together(const FxShare *a, const FxShare *b)
{
    return g_str_equal(a->context, b->context) &&
           (a->kind == FX_SHARE_VALUES) == (b->kind == FX_SHARE_VALUES);
}

static void add_shares(const Reader *reader, bool with_contexts)
{
    FX_ARRAY_FOREACH (const FxShare, share, reader->series->shares) {
        if (share->context[0] ? !with_contexts : share->kind != FX_SHARE_VALUES)
            continue;
        spread_share(reader, share);
        if (share + 1 == share_end || !are_summed_together(share, share + 1))
            collect_shares(reader, share);
    }
}

void fx_series_read(const FxDataFile *file, const FxSeries *series, FxMeasuredUnit *const *units,
                    bool with_contexts, FxCounts *counts)
{
    g_autoptr(GArray) members = g_array_sized_new(false, false, sizeof(Member), file->maps->len);
    Reader reader = {file, series, members, counts};
    Member next = {};
    for (guint i = 0; i < file->maps->len; i++) {
        next.unit = units[i];
        add_slabs_to_total(&reader, &next);
        g_array_append_val(members, next);
        next.first_counter += next.unit->counter_count;
        next.first_value += next.unit->value_count;
    }
    add_shares(&reader, with_contexts);
}
