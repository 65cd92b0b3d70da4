/* Seeded random maps, for property tests. */
#include "test/support/random_map.h"

guint32 random_below(GRand *random, gsize limit)
{
    return (guint32)g_rand_int_range(random, 0, (gint32)limit);
}

void random_shape(GRand *random, guint condition_count, GString *shape)
{
    if (condition_count == 0) {
        g_string_append_c(shape, g_rand_boolean(random) ? '1' : '0');
    } else if (condition_count == 1 && random_below(random, 16) > 0) {
        g_string_append_c(shape, 'c');
    } else {
        guint left = condition_count == 1 ? random_below(random, 2)
                                          : 1 + random_below(random, condition_count - 1);
        random_shape(random, left, shape);
        random_shape(random, condition_count - left, shape);
        g_string_append_c(shape, g_rand_boolean(random) ? '&' : '|');
    }
    if (random_below(random, 4) == 0)
        g_string_append_c(shape, '!');
}

static FxValue random_value(GRand *random, const FxMap *map)
{
    return random_below(random, fx_map_value_count(map));
}

static void add_derivation(GRand *random, FxMap *map)
{
    FxDerivation derivation = {map->operands->len, 1 + random_below(random, 2), 0};
    derivation.subtracted = random_below(random, 2);
    for (guint32 i = 0; i < derivation.added + derivation.subtracted; i++) {
        FxValue operand = i < derivation.added ? random_value(random, map)
                                               : random_below(random, map->counter_count + 1);
        g_array_append_val(map->operands, operand);
    }
    g_array_append_val(map->derivations, derivation);
}

static void add_function(FxMap *map, const FxItem *item)
{
    FxFunction function = {g_strdup_printf("f%u", item->place.line), item->place, item->place.line,
                           item->count, item->count == 0 ? g_strdup("a reason") : nullptr};
    g_array_append_val(map->functions, function);
}

static void add_branch(FxMap *map, const FxItem *item)
{
    FxBranch branch = {item->place, map->outcomes->len, 2};
    FxOutcome outcomes[] = {{FX_OUTCOME_LABEL, item->place.line + 1, item->count},
                            {FX_OUTCOME_NO_LABEL, 0, 0}};
    g_array_append_val(map->branches, branch);
    g_array_append_vals(map->outcomes, outcomes, G_N_ELEMENTS(outcomes));
}

static void add_decision(GRand *random, FxMap *map, FxPlace place)
{
    GString *shape = g_string_new(nullptr);
    FxDecision decision = {place, nullptr, map->conditions->len, 1 + random_below(random, 3)};
    random_shape(random, decision.condition_count, shape);
    decision.shape = g_string_free(shape, false);
    g_array_append_val(map->decisions, decision);
    for (guint32 i = 0; i < decision.condition_count; i++) {
        FxCondition condition = {place.line, place.column + i, place.line + 1, 1, {}, {}};
        for (int truth = false; truth <= true; truth++) {
            condition.count[truth] = random_value(random, map);
            condition.decided[truth] = random_value(random, map);
        }
        g_array_append_val(map->conditions, condition);
    }
}

FxMap *random_map(GRand *random)
{
    FxMap *map = fx_map_new();
    map->has_conditions = true;
    map->counter_count = random_below(random, RANDOM_COUNTERS + 1);
    guint32 first_file = random_below(random, RANDOM_FILES);
    for (guint32 i = 0; i < RANDOM_FILES; i++) {
        guint32 number = (first_file + i) % RANDOM_FILES;
        FxMapFile file = {g_strdup_printf("/random/%u.c", number), G_MAXUINT64 - number};
        g_array_append_val(map->files, file);
    }
    for (guint32 left = 1 + random_below(random, 5); left > 0; left--)
        add_derivation(random, map);
    for (guint32 left = 1 + random_below(random, 20); left > 0; left--) {
        FxItem item = {.place.file = random_below(random, RANDOM_FILES)};
        item.place.line = 1 + random_below(random, RANDOM_LINES);
        item.place.column = 1 + random_below(random, RANDOM_COLUMNS);
        item.count = random_value(random, map);
        g_array_append_val(map->items, item);
        if (left % 4 == 1) {
            add_function(map, &item);
            add_branch(map, &item);
            add_decision(random, map, item.place);
        }
    }
    return map;
}
