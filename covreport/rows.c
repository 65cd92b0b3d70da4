/* Turns a unit's map and values into a file's rows, and adds up the rows of several units. */
#include "covreport/rows.h"

#include <string.h>

typedef struct {
    FxPlace place;
    guint64 count;
} ItemRow;

/* Every kind of row begins with its place. */
static int compare_places(gconstpointer a, gconstpointer b)
{
    const FxPlace *left = a;
    const FxPlace *right = b;
    if (left->line != right->line)
        return FX_ORDER(left->line, right->line);
    if (left->column != right->column)
        return FX_ORDER(left->column, right->column);
    return FX_ORDER(left->nth, right->nth);
}

/* A file that was skipped as a whole has a function without a name, which is not the function that
 * another unit may have at that place. */
static int compare_functions(gconstpointer a, gconstpointer b)
{
    int order = compare_places(a, b);
    return order ? order
                 : FX_ORDER(*((const FxFunctionRow *)a)->name != '\0',
                            *((const FxFunctionRow *)b)->name != '\0');
}

static int compare_branches(gconstpointer a, gconstpointer b)
{
    const FxBranchRow *left = a;
    const FxBranchRow *right = b;
    int order = compare_places(a, b);
    if (order == 0)
        order = FX_ORDER(left->kind, right->kind);
    if (order == 0)
        order = FX_ORDER(left->label_line, right->label_line);
    return order ? order : FX_ORDER(left->label_nth, right->label_nth);
}

static int compare_conditions(gconstpointer a, gconstpointer b)
{
    const FxConditionRow *left = a;
    const FxConditionRow *right = b;
    int order = compare_places(a, b);
    if (order == 0 && left->shape != right->shape)
        order = strcmp(left->shape, right->shape);
    return order ? order : FX_ORDER(left->index, right->index);
}

static void sum_items(gpointer sum, gconstpointer row)
{
    ((ItemRow *)sum)->count += ((const ItemRow *)row)->count;
}

static void sum_functions(gpointer a, gconstpointer b)
{
    FxFunctionRow *sum = a;
    const FxFunctionRow *row = b;
    sum->count += row->count;
    sum->end_line = MAX(sum->end_line, row->end_line);
    if (strcmp(row->name, sum->name) < 0)
        sum->name = row->name;
    if (!sum->skipped)
        sum->skipped = row->skipped;
}

static void sum_branches(gpointer sum, gconstpointer row)
{
    ((FxBranchRow *)sum)->count += ((const FxBranchRow *)row)->count;
}

static void sum_conditions(gpointer a, gconstpointer b)
{
    FxConditionRow *sum = a;
    const FxConditionRow *row = b;
    for (int truth = false; truth <= true; truth++) {
        sum->count[truth] += row->count[truth];
        sum->decided[truth] += row->decided[truth];
    }
}

static const FxRowKind item_kind = {sizeof(ItemRow), compare_places, sum_items};
static const FxRowKind function_kind = {sizeof(FxFunctionRow), compare_functions, sum_functions};
static const FxRowKind branch_kind = {sizeof(FxBranchRow), compare_branches, sum_branches};
static const FxRowKind condition_kind = {sizeof(FxConditionRow), compare_conditions,
                                         sum_conditions};

FxRowSink fx_rows_begin(FxFile *file, GStringChunk *strings)
{
    return (FxRowSink){.file = file,
                       .strings = strings,
                       .items.rows = g_array_new(false, false, sizeof(ItemRow)),
                       .functions.rows = file->functions,
                       .branches.rows = file->branches,
                       .conditions.rows = file->conditions};
}

static const char *keep_string(const FxRowSink *sink, const char *string)
{
    return string ? g_string_chunk_insert_const(sink->strings, string) : nullptr;
}

/* No format can show line 0, which `#line 0` makes. */
static FxRowSink *sink_at(FxRowSink *const *sinks, FxPlace place)
{
    return place.line > 0 ? sinks[place.file] : nullptr;
}

static void add_function(const FxFunction *function, const guint64 *values, FxRowSink *sink)
{
    FxFunctionRow row = {function->place, function->end_line, keep_string(sink, function->name),
                         keep_string(sink, function->skipped), values[function->count]};
    fx_row_table_add(&sink->functions, &function_kind, &row);
}

static void add_branch(const FxMap *map, const guint64 *values, const FxBranch *branch,
                       FxRowSink *sink)
{
    FxBranchRow row = {.place = branch->place};
    for (guint32 i = 0; i < branch->outcome_count; i++) {
        const FxOutcome *outcome =
            &g_array_index(map->outcomes, FxOutcome, branch->first_outcome + i);
        bool repeats = i > 0 && outcome->kind == row.kind && outcome->line == row.label_line;
        row.label_nth = repeats ? row.label_nth + 1 : 0;
        row.kind = outcome->kind;
        row.label_line = outcome->line;
        row.count = values[outcome->count];
        fx_row_table_add(&sink->branches, &branch_kind, &row);
    }
}

static void add_decision(const FxMap *map, const guint64 *values, const FxDecision *decision,
                         FxRowSink *sink)
{
    for (guint32 i = 0; i < decision->condition_count; i++) {
        const FxCondition *condition =
            &g_array_index(map->conditions, FxCondition, decision->first_condition + i);
        FxConditionRow row = {.place = decision->place,
                              .shape = keep_string(sink, decision->shape),
                              .index = i,
                              .decision_size = decision->condition_count,
                              .line = condition->line,
                              .column = condition->column,
                              .end_line = condition->end_line,
                              .end_column = condition->end_column};
        for (int truth = false; truth <= true; truth++) {
            row.count[truth] = values[condition->count[truth]];
            row.decided[truth] = values[condition->decided[truth]];
        }
        fx_row_table_add(&sink->conditions, &condition_kind, &row);
    }
}

void fx_rows_add(const FxMap *map, const guint64 *values, FxRowSink *const *sinks)
{
    FX_ARRAY_FOREACH (const FxItem, item, map->items) {
        ItemRow row = {item->place, values[item->count]};
        if (sink_at(sinks, item->place))
            fx_row_table_add(&sink_at(sinks, item->place)->items, &item_kind, &row);
    }
    FX_ARRAY_FOREACH (const FxFunction, function, map->functions)
        if (sink_at(sinks, function->place))
            add_function(function, values, sink_at(sinks, function->place));
    FX_ARRAY_FOREACH (const FxBranch, branch, map->branches)
        if (sink_at(sinks, branch->place))
            add_branch(map, values, branch, sink_at(sinks, branch->place));
    FX_ARRAY_FOREACH (const FxDecision, decision, map->decisions)
        if (sink_at(sinks, decision->place))
            add_decision(map, values, decision, sink_at(sinks, decision->place));
}

static void gather_lines(const GArray *items, GArray *lines)
{
    FX_ARRAY_FOREACH (const ItemRow, item, items) {
        FxLine *last = lines->len ? &g_array_index(lines, FxLine, lines->len - 1) : nullptr;
        FxLine line = {.number = item->place.line, .count = item->count};
        if (last && last->number == line.number)
            last->count = MAX(last->count, line.count);
        else
            g_array_append_val(lines, line);
    }
}

/* Makes the line `number` executable, and gives it `count` if it has none. */
static void vouch_for_line(FxFile *file, guint32 number, guint64 count)
{
    FxLine *line = fx_file_line(file, number);
    FxLine missing = {.number = number, .count = count};
    if (!line)
        g_array_insert_val(file->lines, fx_file_seek_line(file, number), missing);
    else if (line->count == 0)
        line->count = count;
}

/* Whether a line ran that can only belong to this function: one that is after its first line, and
 * before the `next` function's. */
static bool body_ran(const FxFile *file, const FxFunctionRow *function, guint32 next)
{
    for (guint i = fx_file_seek_line(file, function->place.line) + 1; i < file->lines->len; i++) {
        const FxLine *line = &g_array_index(file->lines, FxLine, i);
        if (line->number > function->end_line || line->number >= next)
            break;
        if (line->count > 0)
            return true;
    }
    return false;
}

/* Counts are lower bounds when a run was cut off, and a context can begin inside a function. Then
 * a branch may be taken on a line that shows 0, or a line run in a function that shows 0. What
 * must have run is raised, for the reader's sake and because genhtml refuses such data. */
static void reconcile(FxFile *file)
{
    FX_ARRAY_FOREACH (const FxBranchRow, branch, file->branches)
        vouch_for_line(file, branch->place.line, branch->count);
    FX_ARRAY_FOREACH (const FxFunctionRow, function, file->functions)
        if (*function->name)
            vouch_for_line(file, function->place.line, function->count);
    FX_ARRAY_FOREACH (FxFunctionRow, function, file->functions) {
        guint32 next = function + 1 < function_end ? function[1].place.line : G_MAXUINT32;
        if (function->count == 0 && !function->skipped && body_ran(file, function, next))
            function->count = 1;
    }
}

void fx_rows_end(FxRowSink *sink)
{
    FxFile *file = sink->file;
    fx_row_table_settle(&sink->items, &item_kind);
    fx_row_table_settle(&sink->functions, &function_kind);
    fx_row_table_settle(&sink->branches, &branch_kind);
    fx_row_table_settle(&sink->conditions, &condition_kind);
    gather_lines(sink->items.rows, file->lines);
    g_clear_pointer(&sink->items.rows, g_array_unref);
    reconcile(file);
}
