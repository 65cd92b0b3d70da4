/* Merging, on seeded random programs and runs: the counts are those of a plain recount, and neither
 * order, byte order, saving along the way nor an earlier state of a file changes a report. */
#include "test/support/data_writer.h"
#include "test/support/random_map.h"
#include "test/support/reporting.h"

#include <string.h>

enum {
    ROUNDS = 100,
    UNITS = 4,
    UNITS_PER_PROGRAM = 3,
    FILES = 6,
    COUNTERS = UNITS_PER_PROGRAM * RANDOM_COUNTERS
};

/* The counts that the report must show, place by place. */
typedef struct {
    guint64 counts[RANDOM_FILES][RANDOM_LINES + 1][RANDOM_COLUMNS + 1];
    bool is_executable[RANDOM_FILES][RANDOM_LINES + 1];
} Recount;

typedef struct {
    GPtrArray *files;   /* GBytes */
    GPtrArray *earlier; /* the same files after their first run */
    Recount total;
    Recount of_context; /* of the one named "chosen" */
} World;

static guint64 evaluate(const FxMap *map, const guint64 *counters, FxValue value)
{
    if (value <= map->counter_count)
        return value == 0 ? 0 : counters[value - 1];
    FxDerivation rule =
        g_array_index(map->derivations, FxDerivation, value - map->counter_count - 1);
    gint64 sum = 0;
    for (guint32 i = 0; i < rule.added + rule.subtracted; i++) {
        FxValue operand = g_array_index(map->operands, FxValue, rule.first_operand + i);
        sum += (i < rule.added ? 1 : -1) * (gint64)evaluate(map, counters, operand);
    }
    return (guint64)MAX(sum, 0);
}

static guint file_number(const char *path)
{
    return (guint)(path[strlen("/random/")] - '0');
}

static void recount(Recount *sum, FxMap *const *program, const guint64 *counters)
{
    for (guint i = 0; i < UNITS_PER_PROGRAM; counters += program[i++]->counter_count) {
        FX_ARRAY_FOREACH (const FxItem, item, program[i]->items) {
            FxPlace at = item->place;
            guint file = file_number(g_array_index(program[i]->files, FxMapFile, at.file).path);
            sum->counts[file][at.line][at.column] += evaluate(program[i], counters, item->count);
            sum->is_executable[file][at.line] = true;
        }
    }
}

/* A finished run under some context, a run that is still under "chosen", and another thread. */
static void add_data_file(World *world, GRand *random, FxMap *const *units)
{
    FxMap *program[UNITS_PER_PROGRAM];
    for (guint i = 0; i < UNITS_PER_PROGRAM; i++)
        program[i] = units[random_below(random, UNITS)];
    bool first_is_chosen = g_rand_boolean(random);
    guint64 first[COUNTERS], both[COUNTERS], thread[COUNTERS], total[COUNTERS], chosen[COUNTERS];
    for (guint i = 0; i < COUNTERS; i++) {
        first[i] = (guint64)random_below(random, 2) << random_below(random, 40);
        both[i] = first[i] + random_below(random, 2);
        thread[i] = random_below(random, 4) / 3;
        total[i] = both[i] + thread[i];
        chosen[i] = both[i] - (first_is_chosen ? 0 : first[i]);
    }
    const char *first_context = first_is_chosen ? "chosen" : "other";
    DataWriter writer = data_begin(program, UNITS_PER_PROGRAM, g_rand_boolean(random));
    data_add_series(&writer, world->files->len);
    data_add_slab(&writer, 0, first, first_context, nullptr);
    g_ptr_array_add(world->earlier, data_finish(&writer));

    writer = data_begin(program, UNITS_PER_PROGRAM, g_rand_boolean(random));
    data_add_series(&writer, world->files->len);
    data_add_slab(&writer, 0, both, "chosen", first);
    data_add_slab(&writer, 0, thread, "", nullptr);
    data_add_context(&writer, first_context, first);
    g_ptr_array_add(world->files, data_finish(&writer));
    recount(&world->total, program, total);
    recount(&world->of_context, program, chosen);
}

static World *new_world(GRand *random)
{
    World *world = g_new0(World, 1);
    world->files = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    world->earlier = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_autoptr(GPtrArray) units = g_ptr_array_new_with_free_func((GDestroyNotify)fx_map_free);
    for (guint i = 0; i < UNITS; i++)
        g_ptr_array_add(units, random_map(random));
    for (guint i = 0; i < FILES; i++)
        add_data_file(world, random, (FxMap *const *)units->pdata);
    return world;
}

static void free_world(World *world)
{
    g_ptr_array_unref(world->files);
    g_ptr_array_unref(world->earlier);
    g_free(world);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(World, free_world)

static FxRuns *sum_of(const GPtrArray *files)
{
    FxRuns *runs = fx_runs_new(FX_KEEP_SERIES);
    for (guint i = 0; i < files->len; i++)
        g_assert_true(runs_add_bytes(runs, files->pdata[i], nullptr));
    fx_runs_finish(runs);
    return runs;
}

static void assert_counts(const FxRuns *runs, const Recount *expected)
{
    Recount unseen = *expected;
    g_autoptr(FxReport) report = report_of(runs);
    for (guint i = 0; i < report->files->len; i++) {
        const FxFile *file = report->files->pdata[i];
        guint number = file_number(file->path);
        FX_ARRAY_FOREACH (const FxLine, line, file->lines) {
            const guint64 *counts = expected->counts[number][line->number];
            g_assert_cmpuint(line->count, ==, MAX(counts[1], counts[2]));
            unseen.is_executable[number][line->number] ^= true;
        }
    }
    static const Recount none;
    g_assert_true(memcmp(unseen.is_executable, none.is_executable, sizeof none.is_executable) == 0);
}

static void test_counts_equal_a_recount()
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(World) world = new_world(random);
        g_autoptr(FxRuns) runs = sum_of(world->files);
        assert_counts(runs, &world->total);
        fx_runs_select_contexts(runs, (const char *[]){"cho*", nullptr});
        assert_counts(runs, &world->of_context);
    }
}

/* Replaces some of the files, picked at random, with what saving them gives. */
static void save_some(GRand *random, GPtrArray *files)
{
    g_autoptr(GPtrArray) picked = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint left = 1 + random_below(random, files->len); left > 0; left--)
        g_ptr_array_add(picked, g_ptr_array_steal_index(files, random_below(random, files->len)));
    g_autoptr(FxRuns) runs = sum_of(picked);
    g_ptr_array_insert(files, (int)random_below(random, files->len + 1), runs_saved(runs));
}

static GBytes *share_bytes(GBytes *bytes, [[maybe_unused]] gpointer data)
{
    return g_bytes_ref(bytes);
}

static char *json_of(const FxRuns *runs)
{
    g_autoptr(FxReport) report = report_of(runs);
    return report_as(report, FX_JSON);
}

static void test_order_and_saving_change_nothing()
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(World) world = new_world(random);
        g_autoptr(FxRuns) direct = sum_of(world->files);
        save_some(random, world->earlier);
        g_ptr_array_extend(world->files, world->earlier, (GCopyFunc)share_bytes, nullptr);
        save_some(random, world->files);
        save_some(random, world->files);
        g_autoptr(FxRuns) roundabout = sum_of(world->files);

        g_autofree char *expected = json_of(direct);
        g_autofree char *actual = json_of(roundabout);
        g_assert_cmpstr(actual, ==, expected);
        g_autoptr(GBytes) expected_bytes = runs_saved(direct);
        g_autoptr(GBytes) actual_bytes = runs_saved(roundabout);
        g_assert_true(g_bytes_equal(actual_bytes, expected_bytes));
    }
}

static void test_a_damaged_file_adds_nothing()
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(World) world = new_world(random);
    g_autoptr(FxRuns) all = sum_of(world->files);
    gsize size = 0;
    g_autofree guint8 *saved = g_bytes_unref_to_data(runs_saved(all), &size);
    guint refusals = 0;
    for (gsize i = 0; i < size; i++) {
        g_autoptr(FxRuns) runs = fx_runs_new(FX_KEEP_SERIES);
        g_autoptr(GBytes) cut = g_bytes_new(saved, i);
        g_assert_false(runs_add_bytes(runs, cut, nullptr));
        saved[i] ^= 0x40;
        g_autoptr(GBytes) flipped = g_bytes_new(saved, size);
        saved[i] ^= 0x40;
        if (!runs_add_bytes(runs, flipped, nullptr)) {
            refusals++;
            g_assert_cmpint(g_tree_nnodes(runs->units) + g_tree_nnodes(runs->series), ==, 0);
        }
    }
    g_assert_cmpuint(refusals, >, size / 2);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/merge/recount", test_counts_equal_a_recount);
    g_test_add_func("/merge/order-and-saving", test_order_and_saving_change_nothing);
    g_test_add_func("/merge/damage", test_a_damaged_file_adds_nothing);
    return g_test_run();
}
