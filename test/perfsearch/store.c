/* state.ini has a group for the search, one for each member of the population, and one for each
 * finding, named after its file. Programs and reports are stored with C escapes. */
#include "test/perfsearch/store.h"

#include "common/error.h"

#include <errno.h>
#include <string.h>

#define SEARCH "search"
#define KNOWN "known" /* from the hash of a signature to the finding that it led to */
#define NO_FINDING "baseline"

static const struct {
    const char *key;
    glong offset;
} counters[] = {
    {"steps", offsetof(Tally, steps)},         {"sampled", offsetof(Tally, sampled)},
    {"offspring", offsetof(Tally, offspring)}, {"compiled", offsetof(Tally, compiled)},
    {"grown", offsetof(Tally, grown)},
};

static void set_text(GKeyFile *state, const char *group, const char *key, const char *text)
{
    g_autofree char *escaped = g_strescape(text, nullptr);
    g_key_file_set_string(state, group, key, escaped);
}

static char *get_text(GKeyFile *state, const char *group, const char *key)
{
    g_autofree char *escaped = g_key_file_get_string(state, group, key, nullptr);
    return g_strcompress(escaped ? escaped : "");
}

static bool write_file(const Store *store, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(store->folder, name, nullptr);
    return g_file_set_contents(path, text, -1, error);
}

static GStrv list_findings(const Store *store)
{
    g_auto(GStrv) groups = g_key_file_get_groups(store->state, nullptr);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (char **group = groups; *group; group++)
        if (g_str_has_suffix(*group, ".c"))
            g_strv_builder_add(names, *group);
    return g_strv_builder_end(names);
}

static bool file_exists(const Store *store, const char *name)
{
    g_autofree char *path = g_build_filename(store->folder, name, nullptr);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static void load(Store *store, const Bench *bench)
{
    GKeyFile *state = store->state;
    for (gsize i = 0; i < G_N_ELEMENTS(counters); i++)
        G_STRUCT_MEMBER(int, &store->tally, counters[i].offset) =
            MAX(g_key_file_get_integer(state, SEARCH, counters[i].key, nullptr), 0);
    for (int i = 0; i < POPULATION_SIZE; i++) {
        g_autofree char *group = g_strdup_printf("member %d", i);
        g_autofree char *text = get_text(state, group, "text");
        Individual member = {*text ? tree_parse(text, bench->compiler) : nullptr,
                             {OUTCOME_COMPILED,
                              g_key_file_get_double(state, group, "cost", nullptr),
                              g_key_file_get_double(state, group, "baseline", nullptr)},
                             g_key_file_get_double(state, group, "fitness", nullptr)};
        if (member.tree)
            population_add(&store->population, member);
        g_key_file_remove_group(state, group, nullptr);
    }
    g_auto(GStrv) findings = list_findings(store);
    for (char **name = findings; *name; name++)
        if (!file_exists(store, *name))
            g_key_file_remove_group(state, *name, nullptr);
}

static char *describe_subject(const Bench *bench)
{
    g_autofree char *compiler = g_strjoinv(" ", bench->compiler);
    g_autofree char *baseline = bench->baseline ? g_strjoinv(" ", bench->baseline) : nullptr;
    const char *metric = metrics[bench->metric].name;
    return baseline ? g_strdup_printf("the %s of '%s' beyond '%s'", metric, compiler, baseline)
                    : g_strdup_printf("the %s of '%s'", metric, compiler);
}

bool store_open(Store *store, const char *folder, const Bench *bench, GError **error)
{
    store->folder = g_strdup(folder);
    store->state = g_key_file_new();
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fx_fail(error, "cannot create %s: %s", folder, g_strerror(errno));
    g_autofree char *path = g_build_filename(folder, "state.ini", nullptr);
    g_autofree char *subject = describe_subject(bench);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        set_text(store->state, SEARCH, "subject", subject);
        return true;
    }
    if (!g_key_file_load_from_file(store->state, path, G_KEY_FILE_NONE, error)) {
        g_prefix_error(error, "cannot resume from %s; delete it to start afresh: ", path);
        return false;
    }
    g_autofree char *earlier = get_text(store->state, SEARCH, "subject");
    if (!g_str_equal(earlier, subject))
        return fx_fail(error, "%s holds another search (%s); choose another --out", path, earlier);
    load(store, bench);
    return true;
}

bool store_save(Store *store, GError **error)
{
    GKeyFile *state = store->state;
    for (gsize i = 0; i < G_N_ELEMENTS(counters); i++)
        g_key_file_set_integer(state, SEARCH, counters[i].key,
                               G_STRUCT_MEMBER(int, &store->tally, counters[i].offset));
    for (int i = 0; i < store->population.count; i++) {
        const Individual *member = &store->population.members[i];
        g_autofree char *group = g_strdup_printf("member %d", i);
        set_text(state, group, "text", member->tree->text);
        g_key_file_set_double(state, group, "cost", member->measured.cost);
        g_key_file_set_double(state, group, "baseline", member->measured.baseline);
        g_key_file_set_double(state, group, "fitness", member->fitness);
    }
    g_autofree char *data = g_key_file_to_data(state, nullptr, nullptr);
    g_autofree char *summary = store_summary(store);
    return write_file(store, "state.ini", data, error) &&
           write_file(store, "summary.txt", summary, error);
}

void store_close(Store *store)
{
    population_clear(&store->population);
    g_clear_pointer(&store->state, g_key_file_unref);
    g_free(store->folder);
}

static char *key_of(const Family *family)
{
    g_autofree char *signature = family_signature(family);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA1, signature, -1);
}

/* The finding that a family like this one led to, NO_FINDING, or null. */
static char *look_up(const Store *store, const Family *family)
{
    g_autofree char *key = key_of(family);
    g_autofree char *name = g_key_file_get_string(store->state, KNOWN, key, nullptr);
    if (name && (g_str_equal(name, NO_FINDING) || g_key_file_has_group(store->state, name)))
        return g_steal_pointer(&name);
    return nullptr;
}

static void remember(Store *store, const Family *family, const char *name)
{
    g_autofree char *key = key_of(family);
    if (family_max_count(family) > 1)
        g_key_file_set_string(store->state, KNOWN, key, name);
}

bool store_knows(const Store *store, const Family *family)
{
    g_autofree char *name = look_up(store, family);
    return name != nullptr;
}

static void append_part(GString *report, const char *label, const Family *family, Part part)
{
    g_autofree char *text = family_part(family, part);
    if (*g_strstrip(g_strdelimit(text, "\r\n\t", ' ')))
        g_string_append_printf(report, "  %s: %.80s%s\n", label, text,
                               strlen(text) > 80 ? "..." : "");
}

static char *describe_finding(const char *name, const Bench *bench, const Verdict *verdict,
                              int count)
{
    static const char *const remarks[] = {[OUTCOME_COMPILED] = "",
                                          [OUTCOME_REJECTED] = "  (did not compile)",
                                          [OUTCOME_CAPPED] = "  (stopped at a cap)"};
    const Curve *curve = &verdict->curve;
    GString *report = g_string_new(name);
    if (curve->growth == GROWTH_EXPONENTIAL)
        g_string_append_printf(report, ": exponential, about %.2f^n", curve->factor);
    else
        g_string_append_printf(report, ": polynomial, about n^%.1f", curve->degree);
    g_string_append_printf(report, "; the file has n = %d\n", count);
    append_part(report, "n times", verdict->family, PART_OPENING);
    append_part(report, "then n times", verdict->family, PART_CLOSING);
    g_string_append_printf(report, "  %8s %14s%s\n", "n", metrics[bench->metric].unit,
                           bench->baseline ? "       baseline" : "");
    for (const Point *point = curve->points; point < curve->points + curve->length; point++) {
        g_string_append_printf(report, "  %8d %14.1f", point->count, point->measured.cost);
        if (bench->baseline)
            g_string_append_printf(report, " %14.1f", point->measured.baseline);
        g_string_append_printf(report, "%s\n", remarks[point->measured.outcome]);
    }
    return g_string_free(report, false);
}

/* Returns the name of the new file, or null. */
static char *write_finding(Store *store, const Bench *bench, const Verdict *verdict, GError **error)
{
    const Curve *curve = &verdict->curve;
    g_autofree char *name = nullptr;
    for (int number = 1; !name || file_exists(store, name); number++) {
        g_free(name);
        name = g_strdup_printf("finding-%03d.c", number);
    }
    int count = curve->points[curve_example(curve, bench->signal)].count;
    g_autofree char *text = family_member(verdict->family, count);
    if (!write_file(store, name, text, error))
        return nullptr;
    g_autofree char *report = describe_finding(name, bench, verdict, count);
    set_text(store->state, name, "report", report);
    g_printerr("found %.*s\n", (int)strcspn(report, "\n"), report);
    return g_steal_pointer(&name);
}

bool store_add(Store *store, const Bench *bench, const Family *suspect, const Verdict *verdict,
               GError **error)
{
    store->tally.grown++;
    if (verdict->curve.growth == GROWTH_BASELINE)
        remember(store, suspect, NO_FINDING);
    if (!curve_is_superlinear(&verdict->curve))
        return true;
    g_autofree char *name = look_up(store, verdict->family);
    if (!name || g_str_equal(name, NO_FINDING)) {
        g_free(name);
        name = write_finding(store, bench, verdict, error);
    }
    if (!name)
        return false;
    remember(store, suspect, name);
    remember(store, verdict->family, name);
    return store_save(store, error);
}

int store_count_findings(const Store *store)
{
    g_auto(GStrv) findings = list_findings(store);
    return (int)g_strv_length(findings);
}

char *store_progress(const Store *store)
{
    const Tally *tally = &store->tally;
    return g_strdup_printf("%d offspring, %d%% compile, %d grown, %d findings", tally->offspring,
                           (int)(100LL * tally->compiled / MAX(tally->offspring, 1)), tally->grown,
                           store_count_findings(store));
}

char *store_summary(const Store *store)
{
    g_autofree char *subject = get_text(store->state, SEARCH, "subject");
    g_autofree char *progress = store_progress(store);
    GString *summary = g_string_new(nullptr);
    g_string_printf(summary, "Searched %s\n%s\n", subject, progress);
    g_auto(GStrv) findings = list_findings(store);
    for (char **name = findings; *name; name++) {
        g_autofree char *report = get_text(store->state, *name, "report");
        g_string_append_printf(summary, "\n%s", report);
    }
    return g_string_free(summary, false);
}
