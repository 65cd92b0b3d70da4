/* Packing and unpacking maps, and hashing sources. */
#include "common/each.h"
#include "test/support/random_map.h"

#include <string.h>

static FxMap *unpack(GBytes *packed, GError **error)
{
    return fx_map_unpack(g_bytes_get_data(packed, nullptr), g_bytes_get_size(packed), error);
}

static void assert_same_rows(GArray *a, GArray *b)
{
    gsize size = g_array_get_element_size(a);
    g_assert_cmpuint(a->len, ==, b->len);
    g_assert_true(memcmp(a->data, b->data, a->len * size) == 0);
}

static void assert_same_maps(const FxMap *a, const FxMap *b)
{
    g_assert_cmpuint(a->counter_count, ==, b->counter_count);
    g_assert_cmpint(a->has_conditions, ==, b->has_conditions);
    assert_same_rows(a->derivations, b->derivations);
    assert_same_rows(a->operands, b->operands);
    assert_same_rows(a->items, b->items);
    assert_same_rows(a->branches, b->branches);
    assert_same_rows(a->outcomes, b->outcomes);
    assert_same_rows(a->conditions, b->conditions);

    const FxMapFile *other_file = &g_array_index(b->files, FxMapFile, 0);
    FX_ARRAY_FOREACH (const FxMapFile, file, a->files) {
        g_assert_cmpstr(file->path, ==, other_file->path);
        g_assert_cmpuint(file->hash, ==, other_file++->hash);
    }
    const FxFunction *other_function = &g_array_index(b->functions, FxFunction, 0);
    FX_ARRAY_FOREACH (const FxFunction, function, a->functions) {
        g_assert_cmpstr(function->name, ==, other_function->name);
        g_assert_cmpstr(function->skipped, ==, other_function->skipped);
        g_assert_true(memcmp(&function->place, &other_function->place, sizeof(FxPlace)) == 0);
        g_assert_cmpuint(function->end_line, ==, other_function->end_line);
        g_assert_cmpuint(function->count, ==, other_function++->count);
    }
    const FxDecision *other_decision = &g_array_index(b->decisions, FxDecision, 0);
    FX_ARRAY_FOREACH (const FxDecision, decision, a->decisions) {
        g_assert_cmpstr(decision->shape, ==, other_decision->shape);
        g_assert_cmpuint(decision->first_condition, ==, other_decision++->first_condition);
    }
}

static void test_round_trip()
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 200; round++) {
        g_autoptr(FxMap) map = random_map(random);
        g_array_index(map->items, FxItem, 0).place.line = g_rand_int(random);
        g_autoptr(GBytes) packed = fx_map_pack(map);
        g_autoptr(FxMap) unpacked = unpack(packed, nullptr);
        g_assert_nonnull(unpacked);
        assert_same_maps(map, unpacked);
    }
}

static void test_every_damaged_byte_is_noticed()
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(FxMap) map = random_map(random);
    gsize size = 0;
    g_autofree guint8 *packed = g_bytes_unref_to_data(fx_map_pack(map), &size);
    for (gsize i = 0; i < size; i++) {
        g_assert_null(fx_map_unpack(packed, i, nullptr));
        packed[i] ^= 0x10;
        g_assert_null(fx_map_unpack(packed, size, nullptr));
        packed[i] ^= 0x10;
    }
}

static void assert_refused_with(FxMap *map, guint32 *field, guint32 wrong)
{
    guint32 right = *field;
    *field = wrong;
    g_autoptr(GBytes) packed = fx_map_pack(map);
    g_autoptr(GError) error = nullptr;
    g_assert_null(unpack(packed, &error));
    g_assert_cmpstr(error->message, ==, "a map is malformed");
    *field = right;
}

static void test_indexes_out_of_range_are_refused()
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(FxMap) map = random_map(random);
    guint32 no_value = (guint32)fx_map_value_count(map);
    assert_refused_with(map, &g_array_index(map->items, FxItem, 0).count, no_value);
    assert_refused_with(map, &g_array_index(map->items, FxItem, 0).place.file, RANDOM_FILES);
    assert_refused_with(map, &g_array_index(map->operands, FxValue, 0), map->counter_count + 1);
    assert_refused_with(map, &g_array_index(map->branches, FxBranch, 0).first_outcome, G_MAXUINT32);
    assert_refused_with(map, &g_array_index(map->decisions, FxDecision, 0).condition_count, 0);
    assert_refused_with(map, &g_array_index(map->conditions, FxCondition, 0).decided[1], no_value);
}

static guint64 hash_of(const char *text)
{
    return fx_source_hash(text, strlen(text));
}

static void test_hash_ignores_how_a_file_was_saved()
{
    guint64 plain = hash_of("int a;\n\nint b;\n");
    g_assert_cmpuint(plain, ==, hash_of("int a;\r\n\r\nint b;\r\n"));
    g_assert_cmpuint(plain, ==, hash_of("int a;\r\rint b;\r"));
    g_assert_cmpuint(plain, ==, hash_of("\xef\xbb\xbfint a;\n\nint b;\n"));
    g_assert_cmpuint(plain, !=, hash_of("int a;\nint b;\n"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/map/round-trip", test_round_trip);
    g_test_add_func("/map/damage", test_every_damaged_byte_is_noticed);
    g_test_add_func("/map/indexes", test_indexes_out_of_range_are_refused);
    g_test_add_func("/map/source-hash", test_hash_ignores_how_a_file_was_saved);
    return g_test_run();
}
