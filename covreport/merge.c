/* Decides which source each unit's files are, and whether their counts fit its present text. */
#include "covreport/merge.h"

#include "covreport/progress.h"
#include "covreport/rows.h"
#include "covreport/test_sets.h"

#include <string.h>

/* A source file, and what the units say of its versions. */
typedef struct {
    FxRowSink sink;
    bool in_conflict;   /* its text is not at hand, and units disagree on it */
    const char *origin; /* of a unit that fits it */
    bool has_run;
    const char *stale_origin;
    bool stale_has_run;
} Source;

typedef struct {
    FxReport *report;
    FxScope *scope;
    GHashTable *sources; /* path -> Source, or null where the filters refuse it */
} Merger;

static Source *find_source(const Merger *merger, const FxMeasuredUnit *unit,
                           const FxMapFile *recorded)
{
    const char *path = fx_scope_locate(merger->scope, recorded->path, recorded->hash, unit->origin);
    gpointer known = nullptr;
    if (g_hash_table_lookup_extended(merger->sources, path, nullptr, &known))
        return known;

    Source *source = nullptr;
    const char *name = fx_scope_name(merger->scope, path);
    if (fx_filters_admit(fx_scope_filters(merger->scope), path, name)) {
        FxFile *file = fx_file_new(path, name);
        const FxTextFacts *text = fx_scope_text(merger->scope, path);
        file->has_text = text != nullptr;
        file->hash = text ? text->hash : 0;
        g_ptr_array_add(merger->report->files, file);
        source = g_new0(Source, 1);
        source->sink = fx_rows_begin(file, merger->report->strings);
    }
    g_hash_table_insert(merger->sources, g_strdup(path), source);
    return source;
}

typedef enum {
    UNUSED, /* the map names the file, and has nothing in it */
    COMPILED,
    RAN
} Use;

/* What a unit did with each file of its map. */
static Use *find_uses(const FxMap *map, const guint64 *values)
{
    Use *uses = g_new0(Use, map->files->len + 1);
    FX_ARRAY_FOREACH (const FxFunction, function, map->functions)
        uses[function->place.file] = COMPILED;
    FX_ARRAY_FOREACH (const FxItem, item, map->items) {
        Use use = values[item->count] > 0 ? RAN : COMPILED;
        uses[item->place.file] = MAX(uses[item->place.file], use);
    }
    return uses;
}

/* Whether counts for the text with this hash fit the source. Where that is not at hand, the first
 * unit tells its text, and the others must agree. */
static bool fits_text(Source *source, guint64 hash)
{
    FxFile *file = source->sink.file;
    if (!file->has_text && file->hash == 0)
        file->hash = hash;
    bool fits = hash == 0 || hash == file->hash;
    source->in_conflict |= !fits && !file->has_text;
    return fits;
}

static void record_stale_use(Source *source, const FxMeasuredUnit *unit, bool has_run)
{
    if (!source->stale_origin || has_run > source->stale_has_run ||
        (has_run == source->stale_has_run && strcmp(unit->origin, source->stale_origin) < 0)) {
        source->stale_origin = unit->origin;
        source->stale_has_run = has_run;
    }
}

/* For each file of the unit's map, where its rows go; null if they are left out. */
static FxRowSink **choose_sinks(const Merger *merger, const FxMeasuredUnit *unit, const FxMap *map,
                                const guint64 *values)
{
    g_autofree Use *uses = find_uses(map, values);
    FxRowSink **sinks = g_new0(FxRowSink *, map->files->len + 1);
    for (guint i = 0; i < map->files->len; i++) {
        const FxMapFile *recorded = &g_array_index(map->files, FxMapFile, i);
        Source *source = uses[i] == UNUSED ? nullptr : find_source(merger, unit, recorded);
        if (!source)
            continue;
        if (!fits_text(source, recorded->hash)) {
            record_stale_use(source, unit, uses[i] == RAN);
            continue;
        }
        if (!source->origin || strcmp(unit->origin, source->origin) < 0)
            source->origin = unit->origin;
        source->has_run |= uses[i] == RAN;
        sinks[i] = &source->sink;
        merger->report->has_conditions |= map->has_conditions;
    }
    return sinks;
}

/* "rerun app", for app.fxcov. */
static char *describe_rerun(const char *origin)
{
    g_autofree char *program = g_strdup(origin);
    if (g_str_has_suffix(program, ".fxcov"))
        *strrchr(program, '.') = '\0';
    if (g_file_test(program, G_FILE_TEST_IS_EXECUTABLE))
        return g_strdup_printf("rerun %s", program);
    return g_strdup("rerun the tests");
}

static void note_versions(FxReport *report, const Source *source)
{
    const FxFile *file = source->sink.file;
    if (source->in_conflict) {
        fx_report_note(report, FX_NOTE_STALE, file->name, 0,
                       "left out: the data is for several versions of it, and the source is not "
                       "here to choose by; delete the stale data, or give --path-map");
    } else if (source->stale_origin && (!source->origin || source->stale_has_run)) {
        g_autofree char *rerun = describe_rerun(source->stale_origin);
        fx_report_note(report, source->origin ? FX_NOTE_OUTDATED : FX_NOTE_STALE, file->name, 0,
                       "changed since %s was built, so %s left out; rebuild and %s, or delete that "
                       "stale file",
                       source->stale_origin, source->origin ? "those counts are" : "it is", rerun);
    }
}

static int compare_origins(gconstpointer a, gconstpointer b)
{
    const Source *left = *(Source *const *)a;
    const Source *right = *(Source *const *)b;
    int order = strcmp(left->origin, right->origin);
    return order ? order : strcmp(left->sink.file->name, right->sink.file->name);
}

/* One note for each input, since data from another machine may lack every one of its sources. */
static void note_missing(FxReport *report, GPtrArray *missing)
{
    g_ptr_array_sort(missing, compare_origins);
    Source **sources = (Source **)missing->pdata;
    for (guint first = 0, end = 0; first < missing->len; first = end) {
        while (end < missing->len && g_str_equal(sources[end]->origin, sources[first]->origin))
            end++;
        g_autofree char *others =
            end - first > 1 ? g_strdup_printf(" (nor %u more)", end - first - 1) : g_strdup("");
        fx_report_note(report, FX_NOTE_NO_SOURCE, sources[first]->sink.file->name, 0,
                       "source not found%s, so exclusion markers are not applied; give --path-map "
                       "if it has moved, or delete %s if that is a leftover",
                       others, sources[first]->origin);
    }
}

/* A function without a name stands for a whole file that is not instrumented. */
static void note_skipped_file(FxReport *report, FxFile *file)
{
    for (guint i = file->functions->len; i-- > 0;) {
        const FxFunctionRow *function = &g_array_index(file->functions, FxFunctionRow, i);
        if (*function->name)
            continue;
        const char *reason = function->skipped ? function->skipped : "no reason is given";
        if (file->lines->len == 0)
            fx_report_note(report, FX_NOTE_UNMEASURED, file->name, 0, "not measured: %s", reason);
        else
            fx_report_note(report, FX_NOTE_SKIPPED, file->name, 0,
                           "skipped, so it counts as not covered: %s", reason);
        g_array_remove_index(file->functions, i);
    }
}

/* Deleting or renaming a source leaves its object behind. That is told from data that has come from
 * another machine by the source's folder, and other sources, being here. */
static bool was_deleted(const Source *source, bool has_any_text)
{
    g_autofree char *folder = g_path_get_dirname(source->sink.file->path);
    return has_any_text && !source->has_run && g_file_test(folder, G_FILE_TEST_IS_DIR);
}

static void finish_sources(const Merger *merger)
{
    FxReport *report = merger->report;
    bool has_any_text = false;
    for (guint i = 0; i < report->files->len; i++)
        has_any_text |= ((FxFile *)report->files->pdata[i])->has_text;

    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, merger->sources);
    for (Source *source; g_hash_table_iter_next(&iterator, nullptr, (gpointer *)&source);) {
        if (!source)
            continue;
        FxFile *file = source->sink.file;
        fx_rows_end(&source->sink);
        if (source->in_conflict)
            g_array_set_size(file->lines, 0);
        else
            note_skipped_file(report, file);
        note_versions(report, source);
        if (file->has_text || file->lines->len == 0)
            continue;
        if (was_deleted(source, has_any_text)) {
            fx_report_note(report, FX_NOTE_DELETED, file->name, 0,
                           "left out: it is gone and never ran, so %s looks like a leftover",
                           source->origin);
            g_array_set_size(file->lines, 0);
        } else {
            g_ptr_array_add(missing, source);
        }
    }
    note_missing(report, missing);
}

void fx_merge(FxReport *report, const FxRuns *runs, FxScope *scope)
{
    g_autoptr(GHashTable) sources = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Merger merger = {report, scope, sources};
    g_autoptr(GHashTable) unit_sinks = g_hash_table_new_full(nullptr, nullptr, nullptr, g_free);
    g_auto(FxProgress) progress = fx_progress_begin("Merging", (guint)g_tree_nnodes(runs->units));
    FX_TREE_FOREACH (node, runs->units) {
        FxMeasuredUnit *unit = g_tree_node_value(node);
        g_autoptr(FxMap) map = fx_measured_unit_map(unit);
        g_autofree guint64 *values = fx_sheet_values(runs->sum->total, unit);
        FxRowSink **sinks = choose_sinks(&merger, unit, map, values);
        fx_rows_add(map, values, sinks);
        g_hash_table_insert(unit_sinks, unit, sinks);
        fx_progress_step(&progress);
    }
    finish_sources(&merger);
    fx_test_sets_build(report, runs->sum, unit_sinks);

    if (runs->shared)
        fx_report_note(report, FX_NOTE_SHARED, runs->shared, 0,
                       "threads or processes had to share counters, so counts may be too low; "
                       "keep this file writable while the program runs, or use -coverage-atomic");
}
