/* Turns each data file's counters into values, and adds those up per unit and per context. */
#include "common/runs.h"

#include "common/error.h"

#include <fnmatch.h>
#include <stdatomic.h>
#include <string.h>

/* A unit's place in one data file. */
typedef struct {
    FxUnit *unit;
    guint64 first_counter;
    guint64 first_value;
    guint64 *values; /* scratch room, allocated while the unit has counts to be added */
} Member;

/* One data file on its way into the sum. */
typedef struct {
    FxRuns *runs;
    const FxDataFile *file;
    Member *members;
    guint member_count;
} Addition;

static void free_unit(gpointer data)
{
    FxUnit *unit = data;
    g_bytes_unref(unit->packed);
    fx_map_free(unit->map);
    g_free(unit->values);
    g_free(unit->origin);
    g_free(unit);
}

static int compare_ids(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
    guint64 left = *(const guint64 *)a;
    guint64 right = *(const guint64 *)b;
    return (left > right) - (left < right);
}

FxRuns *fx_runs_new(gboolean keep_contexts)
{
    FxRuns *runs = g_new0(FxRuns, 1);
    runs->units = g_tree_new_full(compare_ids, NULL, NULL, free_unit);
    runs->contexts =
        g_tree_new_full(fx_compare_strings, NULL, g_free, (GDestroyNotify)g_hash_table_unref);
    runs->keeps_contexts = keep_contexts;
    return runs;
}

void fx_runs_free(FxRuns *runs)
{
    if (!runs)
        return;
    g_tree_unref(runs->contexts);
    g_tree_unref(runs->units);
    g_free(runs->shared);
    g_free(runs);
}

static void keep_first_name(char **kept, const char *name)
{
    if (!*kept || strcmp(name, *kept) < 0) {
        g_free(*kept);
        *kept = g_strdup(name);
    }
}

/* The unit that `packed` describes. A new one has no origin yet. */
static FxUnit *find_unit(FxRuns *runs, const FxPackedMap *packed, GError **error)
{
    FxUnit *unit = g_tree_lookup(runs->units, &packed->label.id);
    if (unit && unit->map->counter_count != packed->label.counter_count) {
        fx_fail(error, "damaged: a map has the wrong number of counters");
        return NULL;
    }
    if (unit)
        return unit;

    FxMap *map = fx_map_unpack(packed->packed, packed->label.size, error);
    if (!map) {
        g_prefix_error(error, "damaged: ");
        return NULL;
    }
    unit = g_new0(FxUnit, 1);
    unit->id = packed->label.id;
    unit->packed = g_bytes_new(packed->packed, packed->label.size);
    unit->map = map;
    g_tree_insert(runs->units, &unit->id, unit);
    return unit;
}

gboolean fx_runs_add_map(FxRuns *runs, const FxPackedMap *map, const char *origin, GError **error)
{
    FxUnit *unit = find_unit(runs, map, error);
    if (unit && !unit->values)
        keep_first_name(&unit->origin, origin);
    return unit != NULL;
}

/* Fills in the derived `values` from the counters among them. What is subtracted comes from
 * `later`, a later reading of the counters, so that a running program is never ahead of itself. */
static void derive(const FxMap *map, guint64 *values, const guint64 *later)
{
    guint64 *result = values + 1 + map->counter_count;
    for (guint i = 0; i < map->derivations->len; i++) {
        const FxDerivation *derivation = &g_array_index(map->derivations, FxDerivation, i);
        gsize operand = derivation->first_operand;
        guint64 plus = 0;
        guint64 minus = 0;
        for (guint32 n = 0; n < derivation->added; n++)
            plus += values[g_array_index(map->operands, FxValue, operand++)];
        for (guint32 n = 0; n < derivation->subtracted; n++)
            minus += later[g_array_index(map->operands, FxValue, operand++)];
        result[i] = plus > minus ? plus - minus : 0;
    }
}

static guint64 *new_values(const FxUnit *unit)
{
    return g_new0(guint64, fx_map_value_count(unit->map));
}

static guint64 *scratch_of(Member *member)
{
    if (!member->values)
        member->values = new_values(member->unit);
    return member->values;
}

static void add_slab(const FxDataFile *file, const FxSlab *slab, const Member *member,
                     guint64 *values)
{
    for (guint32 i = 0; i < member->unit->map->counter_count; i++) {
        guint64 at = member->first_counter + i;
        guint64 before = slab->baseline ? fx_data_file_load(file, slab->baseline + at) : 0;
        guint64 now = fx_data_file_load(file, slab->counters + at);
        values[1 + i] += now > before ? now - before : 0;
    }
}

static guint64 *sum_slabs(const FxDataFile *file, const Member *member)
{
    guint64 *values = new_values(member->unit);
    for (guint i = 0; i < file->slabs->len; i++)
        add_slab(file, &g_array_index(file->slabs, FxSlab, i), member, values);
    return values;
}

static void add_to_total(FxUnit *unit, const guint64 *values)
{
    gsize count = fx_map_value_count(unit->map);
    for (gsize i = 1; i < count; i++)
        unit->values[i] += values[i];
}

static void add_slabs_to_total(const FxDataFile *file, const Member *member)
{
    g_autofree guint64 *values = sum_slabs(file, member);
    atomic_thread_fence(memory_order_acquire);
    g_autofree guint64 *later = sum_slabs(file, member);
    derive(member->unit->map, values, later);
    add_to_total(member->unit, values);
}

static void add_to_context(FxRuns *runs, const char *name, FxUnit *unit, guint64 *values)
{
    GHashTable *shares = g_tree_lookup(runs->contexts, name);
    if (!shares) {
        shares = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
        g_tree_insert(runs->contexts, g_strdup(name), shares);
    }
    GBytes *earlier = g_hash_table_lookup(shares, unit);
    if (earlier)
        fx_pairs_add_to(earlier, values);

    g_autoptr(GString) bytes = g_string_new(NULL);
    FxPairWriter writer = {.bytes = bytes};
    gsize count = fx_map_value_count(unit->map);
    for (gsize i = 1; i < count; i++)
        fx_pairs_append(&writer, i, values[i]);
    if (writer.count > 0)
        g_hash_table_insert(shares, unit, g_bytes_new(bytes->str, bytes->len));
}

/* Adds a share's counts to the scratch room of the members that they fall in. */
static void spread_share(const Addition *addition, const FxShare *share)
{
    Member *member = addition->members;
    const Member *end = member + addition->member_count;
    if (share->kind == FX_SHARE_SLAB) {
        for (; member < end; member++)
            add_slab(addition->file, &share->slab, member, scratch_of(member));
        return;
    }
    gboolean of_values = share->kind == FX_SHARE_VALUES;
    FxPairReader pairs = share->pairs;
    for (guint64 index = 0, entry = 0; member < end && fx_pairs_next(&pairs, &index, &entry);) {
        while (member + 1 < end &&
               index >= (of_values ? member[1].first_value : member[1].first_counter))
            member++;
        guint64 value = of_values ? index - member->first_value : index - member->first_counter + 1;
        scratch_of(member)[value] += entry;
    }
}

/* Moves what has been spread into the context of `share`, or into the total. */
static void collect_shares(const Addition *addition, const FxShare *share)
{
    for (guint i = 0; i < addition->member_count; i++) {
        FxUnit *unit = addition->members[i].unit;
        g_autofree guint64 *values = g_steal_pointer(&addition->members[i].values);
        if (!values)
            continue;
        if (share->kind != FX_SHARE_VALUES)
            derive(unit->map, values, values);
        if (share->context[0] == '\0')
            add_to_total(unit, values);
        else
            add_to_context(addition->runs, share->context, unit, values);
    }
}

/* Shares of one context are summed before values are derived, as the slabs of the total are. */
static gboolean are_summed_together(const FxShare *a, const FxShare *b)
{
    return g_str_equal(a->context, b->context) &&
           (a->kind == FX_SHARE_VALUES) == (b->kind == FX_SHARE_VALUES);
}

static void add_shares(const Addition *addition)
{
    const GArray *shares = addition->file->shares;
    for (guint i = 0; i < shares->len; i++) {
        const FxShare *share = &g_array_index(shares, FxShare, i);
        gboolean wanted =
            share->context[0] ? addition->runs->keeps_contexts : share->kind == FX_SHARE_VALUES;
        if (!wanted)
            continue;
        spread_share(addition, share);
        if (i + 1 == shares->len || !are_summed_together(share, share + 1))
            collect_shares(addition, share);
    }
}

static gboolean find_members(const Addition *addition, GError **error)
{
    Member next = {0};
    for (guint i = 0; i < addition->member_count; i++) {
        const FxPackedMap *map = &g_array_index(addition->file->maps, FxPackedMap, i);
        next.unit = find_unit(addition->runs, map, error);
        if (!next.unit)
            return FALSE;
        addition->members[i] = next;
        next.first_counter += next.unit->map->counter_count;
        next.first_value += fx_map_value_count(next.unit->map);
    }
    if (addition->file->value_limit > next.first_value)
        return fx_fail(error, "damaged: a record has more values than the maps");
    return TRUE;
}

/* Takes back the units that only a damaged file has brought. */
static void forget_new_units(const Addition *addition)
{
    for (guint i = 0; i < addition->member_count; i++) {
        const guint64 *id = &g_array_index(addition->file->maps, FxPackedMap, i).label.id;
        const FxUnit *unit = g_tree_lookup(addition->runs->units, id);
        if (unit && !unit->origin)
            g_tree_remove(addition->runs->units, id);
    }
}

gboolean fx_runs_add_file(FxRuns *runs, const FxDataFile *file, const char *origin, GError **error)
{
    g_autofree Member *members = g_new0(Member, file->maps->len + 1);
    Addition addition = {runs, file, members, file->maps->len};
    if (!find_members(&addition, error)) {
        forget_new_units(&addition);
        return FALSE;
    }
    for (guint i = 0; i < addition.member_count; i++) {
        FxUnit *unit = members[i].unit;
        if (!unit->values) {
            unit->values = new_values(unit);
            g_clear_pointer(&unit->origin, g_free);
        }
        keep_first_name(&unit->origin, origin);
        if (file->slabs->len > 0)
            add_slabs_to_total(file, &members[i]);
    }
    add_shares(&addition);
    if (file->shared)
        keep_first_name(&runs->shared, origin);
    runs->file_count++;
    return TRUE;
}

static gboolean matches_any(char *const *globs, const char *name)
{
    for (; *globs; globs++)
        if (g_str_equal(*globs, name) || fnmatch(*globs, name, 0) == 0)
            return TRUE;
    return FALSE;
}

static void add_share_to_total(gpointer unit, gpointer pairs, G_GNUC_UNUSED gpointer data)
{
    fx_pairs_add_to(pairs, ((FxUnit *)unit)->values);
}

void fx_runs_select_contexts(FxRuns *runs, char *const *globs)
{
    FX_TREE_FOREACH (node, runs->units) {
        FxUnit *unit = g_tree_node_value(node);
        if (unit->values)
            memset(unit->values, 0, fx_map_value_count(unit->map) * sizeof *unit->values);
    }
    g_autoptr(GPtrArray) dropped = g_ptr_array_new();
    FX_TREE_FOREACH (node, runs->contexts) {
        if (matches_any(globs, g_tree_node_key(node)))
            g_hash_table_foreach(g_tree_node_value(node), add_share_to_total, NULL);
        else
            g_ptr_array_add(dropped, g_tree_node_key(node));
    }
    for (guint i = 0; i < dropped->len; i++)
        g_tree_remove(runs->contexts, dropped->pdata[i]);
}
