/* A unit's map in memory: its life cycle and its invariants. map_codec.c packs and unpacks it. */
#include "common/map.h"

#include <string.h>

static void clear_file(gpointer file)
{
    g_free(((FxMapFile *)file)->path);
}

static void clear_function(gpointer function)
{
    g_free(((FxFunction *)function)->name);
    g_free(((FxFunction *)function)->skipped);
}

static void clear_decision(gpointer decision)
{
    g_free(((FxDecision *)decision)->shape);
}

static GArray *new_table(guint row_size, GDestroyNotify clear_row)
{
    GArray *table = g_array_new(false, true, row_size);
    g_array_set_clear_func(table, clear_row);
    return table;
}

FxMap *fx_map_new()
{
    FxMap *map = g_rc_box_new0(FxMap);
    map->files = new_table(sizeof(FxMapFile), clear_file);
    map->derivations = new_table(sizeof(FxDerivation), nullptr);
    map->operands = new_table(sizeof(FxValue), nullptr);
    map->items = new_table(sizeof(FxItem), nullptr);
    map->functions = new_table(sizeof(FxFunction), clear_function);
    map->branches = new_table(sizeof(FxBranch), nullptr);
    map->outcomes = new_table(sizeof(FxOutcome), nullptr);
    map->decisions = new_table(sizeof(FxDecision), clear_decision);
    map->conditions = new_table(sizeof(FxCondition), nullptr);
    return map;
}

FxMap *fx_map_share(FxMap *map)
{
    return g_rc_box_acquire(map);
}

static void clear_map(gpointer data)
{
    const FxMap *map = data;
    GArray *tables[] = {map->files,    map->derivations, map->operands,
                        map->items,    map->functions,   map->branches,
                        map->outcomes, map->decisions,   map->conditions};
    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        g_array_unref(tables[i]);
}

void fx_map_free(FxMap *map)
{
    if (map)
        g_rc_box_release_full(map, clear_map);
}

gsize fx_map_value_count(const FxMap *map)
{
    return 1 + (gsize)map->counter_count + map->derivations->len;
}

static bool is_value(const FxMap *map, FxValue value)
{
    return value < fx_map_value_count(map);
}

static bool is_place(const FxMap *map, FxPlace place)
{
    return place.file < map->files->len;
}

static bool is_slice(const GArray *table, guint64 first, guint64 count)
{
    return first + count <= table->len;
}

static bool derivation_is_consistent(const FxMap *map, guint index)
{
    const FxDerivation *derivation = &g_array_index(map->derivations, FxDerivation, index);
    guint64 count = (guint64)derivation->added + derivation->subtracted;
    if (!is_slice(map->operands, derivation->first_operand, count))
        return false;
    for (guint64 i = 0; i < count; i++) {
        guint64 highest = (guint64)map->counter_count + (i < derivation->added ? index : 0);
        if (g_array_index(map->operands, FxValue, derivation->first_operand + i) > highest)
            return false;
    }
    return true;
}

static bool item_is_consistent(const FxMap *map, guint index)
{
    const FxItem *item = &g_array_index(map->items, FxItem, index);
    return is_place(map, item->place) && is_value(map, item->count);
}

static bool function_is_consistent(const FxMap *map, guint index)
{
    const FxFunction *function = &g_array_index(map->functions, FxFunction, index);
    return function->name && is_place(map, function->place) && is_value(map, function->count);
}

static bool branch_is_consistent(const FxMap *map, guint index)
{
    const FxBranch *branch = &g_array_index(map->branches, FxBranch, index);
    return is_place(map, branch->place) &&
           is_slice(map->outcomes, branch->first_outcome, branch->outcome_count);
}

static bool outcome_is_consistent(const FxMap *map, guint index)
{
    const FxOutcome *outcome = &g_array_index(map->outcomes, FxOutcome, index);
    return outcome->kind <= FX_OUTCOME_NO_LABEL && is_value(map, outcome->count);
}

/* Whether `shape` is one postfix expression over exactly `condition_count` conditions. */
static bool is_shape(const char *shape, guint32 condition_count)
{
    gsize depth = 0;
    gsize conditions = 0;
    for (; *shape; shape++) {
        if (strchr("c01", *shape))
            depth++;
        else if (strchr("&|", *shape) && depth >= 2)
            depth--;
        else if (*shape != '!' || depth == 0)
            return false;
        conditions += *shape == 'c';
    }
    return depth == 1 && conditions == condition_count;
}

static bool decision_is_consistent(const FxMap *map, guint index)
{
    const FxDecision *decision = &g_array_index(map->decisions, FxDecision, index);
    return is_place(map, decision->place) && decision->shape &&
           is_shape(decision->shape, decision->condition_count) &&
           is_slice(map->conditions, decision->first_condition, decision->condition_count);
}

static bool condition_is_consistent(const FxMap *map, guint index)
{
    const FxCondition *condition = &g_array_index(map->conditions, FxCondition, index);
    return is_value(map, condition->count[0]) && is_value(map, condition->count[1]) &&
           is_value(map, condition->decided[0]) && is_value(map, condition->decided[1]);
}

static bool file_is_consistent(const FxMap *map, guint index)
{
    return g_array_index(map->files, FxMapFile, index).path != nullptr;
}

static inline bool all_rows(const FxMap *map, const GArray *table,
                            bool (*is_consistent)(const FxMap *, guint))
{
    for (guint i = 0; i < table->len; i++)
        if (!is_consistent(map, i))
            return false;
    return true;
}

bool fx_map_is_consistent(const FxMap *map)
{
    return all_rows(map, map->files, file_is_consistent) &&
           all_rows(map, map->derivations, derivation_is_consistent) &&
           all_rows(map, map->items, item_is_consistent) &&
           all_rows(map, map->functions, function_is_consistent) &&
           all_rows(map, map->branches, branch_is_consistent) &&
           all_rows(map, map->outcomes, outcome_is_consistent) &&
           all_rows(map, map->decisions, decision_is_consistent) &&
           all_rows(map, map->conditions, condition_is_consistent);
}
