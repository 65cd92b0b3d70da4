/* A translation unit, as cov-report keeps it. */
#include "covreport/measured_unit.h"

#include "common/each.h"

static GBytes *pack_derivations(const FxMap *map)
{
    g_autoptr(GString) bytes = g_string_new(nullptr);
    FX_ARRAY_FOREACH (const FxDerivation, derivation, map->derivations) {
        fx_varint_append(bytes, derivation->added);
        fx_varint_append(bytes, derivation->subtracted);
        for (guint32 i = 0; i < derivation->added + derivation->subtracted; i++)
            fx_varint_append(bytes,
                             g_array_index(map->operands, FxValue, derivation->first_operand + i));
    }
    return g_bytes_new(bytes->str, bytes->len);
}

FxMeasuredUnit *fx_measured_unit_new(const FxPackedMap *packed, bool keep_map, GError **error)
{
    g_autoptr(FxMap) map = fx_map_unpack(packed->packed, packed->label.size, error);
    if (!map) {
        g_prefix_error(error, "damaged: ");
        return nullptr;
    }
    FxMeasuredUnit *unit = g_new0(FxMeasuredUnit, 1);
    unit->id = packed->label.id;
    unit->counter_count = map->counter_count;
    unit->value_count = fx_map_value_count(map);
    unit->packed = g_bytes_new(packed->packed, packed->label.size);
    unit->derivations = pack_derivations(map);
    unit->kept_map = keep_map ? g_steal_pointer(&map) : nullptr;
    return unit;
}

void fx_measured_unit_free(FxMeasuredUnit *unit)
{
    g_bytes_unref(unit->packed);
    g_bytes_unref(unit->derivations);
    fx_map_free(unit->kept_map);
    g_free(unit->origin);
    g_free(unit);
}

FxMap *fx_measured_unit_map(const FxMeasuredUnit *unit)
{
    if (unit->kept_map)
        return fx_map_share(unit->kept_map);
    return fx_map_unpack(g_bytes_get_data(unit->packed, nullptr), g_bytes_get_size(unit->packed),
                         nullptr);
}

guint64 *fx_measured_unit_new_values(const FxMeasuredUnit *unit)
{
    return g_new0(guint64, unit->value_count);
}

static inline guint64 next_number(const guint8 **cursor, const guint8 *end)
{
    guint64 number = 0;
    fx_varint_read(cursor, end, &number);
    return number;
}

void fx_measured_unit_derive(const FxMeasuredUnit *unit, guint64 *values, const guint64 *later)
{
    gsize size = 0;
    const guint8 *cursor = g_bytes_get_data(unit->derivations, &size);
    const guint8 *end = cursor ? cursor + size : nullptr;
    for (gsize value = 1 + (gsize)unit->counter_count; value < unit->value_count; value++) {
        guint64 added = next_number(&cursor, end);
        guint64 subtracted = next_number(&cursor, end);
        guint64 plus = 0;
        guint64 minus = 0;
        for (; added > 0; added--)
            plus += values[next_number(&cursor, end)];
        for (; subtracted > 0; subtracted--)
            minus += later[next_number(&cursor, end)];
        values[value] = plus > minus ? plus - minus : 0;
    }
}
