/* A steady-state genetic search: each step adds one program to the population. */
#include "test/perfsearch/search.h"

#include "common/error.h"

#include <string.h>

#define FOUNDERS 8                         /* programs from the corpus before breeding starts */
#define IMMIGRATION 8                      /* afterwards, one step in this many takes another */
static constexpr int PROGRESS_SECONDS = 5; /* between progress lines, and between saves */
#define GRACE_SECONDS 10 /* for a reduction that is under way when the time is up */
static constexpr int MAX_BREEDING_COUNT = 64;
/* Increases worth a look, in signals. The look is cheap if the operator says what it repeated. */
static constexpr int SUSPICIOUS_REPETITION = 2;
static constexpr int SUSPICIOUS_PROGRAM = 8;

typedef struct {
    const Settings *settings;
    Bench *bench;
    Store *store;
    GPtrArray *corpus; /* paths */
    GRand *random;
    gint64 deadline;
} Search;

static bool list_programs(const char *folder, GPtrArray *paths, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, error);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, nullptr);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_str_has_suffix(name, ".c"))
            g_ptr_array_add(paths, g_steal_pointer(&path));
        else if (g_file_test(path, G_FILE_TEST_IS_DIR) &&
                 !g_file_test(path, G_FILE_TEST_IS_SYMLINK) && !list_programs(path, paths, error))
            return false;
    }
    return entries != nullptr;
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Puts the corpus in an order that depends on the seed alone. */
static void shuffle(GPtrArray *paths, GRand *random)
{
    g_ptr_array_sort(paths, compare_paths);
    for (int left = (int)paths->len; left > 1; left--)
        g_ptr_array_add(paths,
                        g_ptr_array_steal_index(paths, (guint)g_rand_int_range(random, 0, left)));
}

static bool is_suspicious(const Search *search, Offspring program, Measurement measured,
                          Measurement parent)
{
    int signals = program.count > 1 ? SUSPICIOUS_REPETITION : SUSPICIOUS_PROGRAM;
    return measured.outcome == OUTCOME_CAPPED ||
           measurement_increase(parent, measured) >= signals * search->bench->signal;
}

/* Investigates a program if it is suspicious. Returns whether it may breed: the offspring of a
 * finding would only find it again, and slowly. */
static bool examine(Search *search, Offspring program, Measurement measured, Measurement parent)
{
    Bench *bench = search->bench;
    if (!is_suspicious(search, program, measured, parent))
        return true;
    Verdict verdict = investigate(bench, program, measured, parent,
                                  search->deadline + (gint64)GRACE_SECONDS * G_USEC_PER_SEC);
    g_autoptr(Family) family = verdict.family;
    if (family && !bench->failure && !bench_interrupted())
        store_add(search->store, bench, program.family, &verdict, &bench->failure);
    return measured.outcome == OUTCOME_COMPILED && verdict.curve.growth == GROWTH_LINEAR;
}

static void immigrate(Search *search)
{
    Store *store = search->store;
    guint turn = (guint)store->tally.sampled++;
    g_autofree char *text = nullptr;
    if (!g_file_get_contents(search->corpus->pdata[turn % search->corpus->len], &text, nullptr,
                             &search->bench->failure))
        return;
    g_autoptr(Tree) tree = tree_parse(text, search->bench->compiler);
    if (!tree || tree->count == 1)
        return;
    Measurement measured = bench_measure(search->bench, text);
    if (measured.outcome == OUTCOME_REJECTED)
        return;
    g_autoptr(Family) family = family_new(text, nullptr, 0);
    if (turn < search->corpus->len)
        examine(search, (Offspring){family, 1}, measured, search->bench->empty);
    /* A program that is slow from the start would slow every step that it is a parent in. */
    bool slow = is_suspicious(search, (Offspring){family, 1}, measured, search->bench->empty);
    if (!slow || (store->population.count == 0 && measured.outcome == OUTCOME_COMPILED))
        population_add(&store->population, (Individual){g_steal_pointer(&tree), measured, 0});
}

static void reproduce(Search *search)
{
    Bench *bench = search->bench;
    Store *store = search->store;
    Individual *parent = population_select(&store->population, search->random);
    const Individual *donor = population_select(&store->population, search->random);
    Offspring offspring = breed(parent->tree, donor->tree, search->random);
    g_autoptr(Family) family = offspring.family;
    if (!family || (offspring.count > 1 && store_knows(store, family)))
        return;
    store->tally.offspring++;
    /* Fitness wears off with use, or one lucky measurement would hold its place for good. */
    parent->fitness *= 0.8;

    /* If a program is too large to breed, libclang checks a small member of its family instead. */
    g_autofree char *text = family_member(family, offspring.count);
    bool breeds = offspring.count <= MAX_BREEDING_COUNT && strlen(text) <= TREE_MAX_BYTES / 4;
    g_autofree char *checked =
        family_member(family, breeds ? offspring.count : MIN(offspring.count, 2));
    g_autoptr(Tree) tree = tree_parse(checked, bench->compiler);
    if (!tree)
        return;
    Individual child = {tree, bench_measure(bench, text), 0};
    if (child.measured.outcome == OUTCOME_REJECTED)
        return;
    store->tally.compiled++;
    if (examine(search, offspring, child.measured, parent->measured) &&
        (breeds || offspring.count == 1)) {
        child.fitness = population_fitness(parent, &child, bench->signal, search->settings->k);
        child.tree = g_steal_pointer(&tree);
        population_add(&store->population, child);
    }
}

static bool step(Search *search, GError **error)
{
    Store *store = search->store;
    guint32 seeds[] = {(guint32)search->settings->seed, (guint32)store->tally.steps++};
    g_rand_set_seed_array(search->random, seeds, G_N_ELEMENTS(seeds));
    if (store->population.count == 0 && store->tally.sampled >= 2 * (int)search->corpus->len)
        return fx_fail(error,
                       "no program in %s can start the search: each must compile on its own, "
                       "with libclang too, and be under %d KB",
                       search->settings->corpus, TREE_MAX_BYTES / 1024);
    if (store->population.count == 0 || store->tally.sampled < FOUNDERS ||
        store->tally.steps % IMMIGRATION == 0)
        immigrate(search);
    else
        reproduce(search);
    if (search->bench->failure && !bench_interrupted())
        return fx_fail(error, "%s", search->bench->failure->message);
    return true;
}

static bool is_finished(const Search *search)
{
    const Settings *settings = search->settings;
    const Store *store = search->store;
    return bench_interrupted() || g_get_monotonic_time() >= search->deadline ||
           (settings->max_offspring && store->tally.offspring >= settings->max_offspring) ||
           (settings->max_findings && store_count_findings(store) >= settings->max_findings);
}

bool search_run(const Settings *settings, Bench *bench, Store *store, GError **error)
{
    g_autoptr(GPtrArray) corpus = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRand) random = g_rand_new_with_seed((guint32)settings->seed);
    if (!list_programs(settings->corpus, corpus, error))
        return false;
    if (corpus->len == 0)
        return fx_fail(error, "%s holds no .c files; give --corpus a folder of programs",
                       settings->corpus);
    shuffle(corpus, random);
    if (store->tally.steps > 0)
        g_printerr("resuming after %d offspring\n", store->tally.offspring);
    if (store->population.count == 0)
        store->tally.sampled = 0;

    gint64 start = g_get_monotonic_time();
    Search search = {settings, bench,  store,
                     corpus,   random, start + (gint64)(settings->seconds * G_USEC_PER_SEC)};
    for (int reported = 0; !is_finished(&search);) {
        if (!step(&search, error))
            return false;
        int elapsed = (int)((g_get_monotonic_time() - start) / G_USEC_PER_SEC);
        if (elapsed < reported + PROGRESS_SECONDS)
            continue;
        reported = elapsed;
        g_autofree char *progress = store_progress(store);
        g_printerr("%4d s: %s\n", elapsed, progress);
        if (!store_save(store, error))
            return false;
    }
    return store_save(store, error);
}
