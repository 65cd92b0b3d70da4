/* Fills in a unit's map. Until the ledger is closed, the map's values are the graph's tickets. */
#include "instrument/ledger.h"

#include "common/paths.h"
#include <stdlib.h>
#include <string.h>

typedef enum {
    ITEM,
    FUNCTION,
    BRANCH,
    DECISION,
    KIND_COUNT
} Kind;

struct FxLedger {
    const FxText *text;
    FxGraph *graph;
    FxMap *map;
    char *root;                  /* or null */
    guint32 *file_of;            /* for each source, from 1 its index in the map */
    guint32 (*used)[KIND_COUNT]; /* for each macro use, how many things it has supplied */
};

FxLedger *fx_ledger_new(const FxText *text, FxGraph *graph, FxMap *map, const char *root)
{
    FxLedger *ledger = g_new(FxLedger, 1);
    *ledger = (FxLedger){text,
                         graph,
                         map,
                         g_strdup(root),
                         g_new0(guint32, text->sources->len),
                         g_malloc0_n(text->uses->len, sizeof *ledger->used)};
    return ledger;
}

void fx_ledger_free(FxLedger *ledger)
{
    g_free(ledger->root);
    g_free(ledger->file_of);
    g_free(ledger->used);
    g_free(ledger);
}

static FxMapFile describe_file(const FxLedger *ledger, const FxSource *source)
{
    const char *name = source->name;
    FxMapFile file = {name[0] == '<' ? g_strdup(name) : fx_path_in_map(name, ledger->root), 0};
    if (source->content)
        file.hash = fx_source_hash(g_bytes_get_data(source->content, nullptr),
                                   g_bytes_get_size(source->content));
    return file;
}

static bool find_place(FxLedger *ledger, guint32 token, Kind kind, FxPlace *place)
{
    const FxToken *at = &ledger->text->tokens[token];
    const FxSource *source = fx_text_source(ledger->text, token);
    if (source->system)
        return false;
    if (!ledger->file_of[at->source]) {
        FxMapFile file = describe_file(ledger, source);
        ledger->file_of[at->source] = g_array_append_val(ledger->map->files, file)->len;
    }
    *place = (FxPlace){ledger->file_of[at->source] - 1, at->line, at->column,
                       at->use ? ledger->used[at->use][kind]++ : 0};
    return true;
}

/* The line of `token`, or that of `anchor` if the two are in different files. */
static guint32 line_near(const FxLedger *ledger, guint32 token, guint32 anchor)
{
    const FxToken *tokens = ledger->text->tokens;
    return tokens[tokens[token].source == tokens[anchor].source ? token : anchor].line;
}

void fx_ledger_item(FxLedger *ledger, guint32 token, FxPoint *point)
{
    FxItem item;
    if (!find_place(ledger, token, ITEM, &item.place))
        return;
    item.count = fx_graph_request(ledger->graph, point);
    g_array_append_val(ledger->map->items, item);
}

void fx_ledger_function(FxLedger *ledger, guint32 token, guint32 last, FxPoint *point,
                        const char *skipped)
{
    FxFunction function;
    if (!find_place(ledger, token, FUNCTION, &function.place))
        return;
    function.name = g_strdup(fx_text_spelling(ledger->text, token));
    function.end_line = MAX(function.place.line, line_near(ledger, last, token));
    function.count = fx_graph_request(ledger->graph, point);
    function.skipped = g_strdup(skipped);
    g_array_append_val(ledger->map->functions, function);
    fx_ledger_item(ledger, token, point);
}

void fx_ledger_branch(FxLedger *ledger, guint32 token, const FxWay *ways, guint32 count)
{
    FxBranch branch = {.first_outcome = ledger->map->outcomes->len, .outcome_count = count};
    if (!find_place(ledger, token, BRANCH, &branch.place))
        return;
    for (const FxWay *way = ways; way < ways + count; way++) {
        FxOutcome outcome = {
            way->kind, way->kind == FX_OUTCOME_LABEL ? line_near(ledger, way->label, token) : 0,
            fx_graph_request(ledger->graph, way->point)};
        g_array_append_val(ledger->map->outcomes, outcome);
    }
    g_array_append_val(ledger->map->branches, branch);
}

static FxCondition describe_condition(FxLedger *ledger, const FxTerm *term)
{
    const FxToken *first = &ledger->text->tokens[term->first];
    const FxToken *last = &ledger->text->tokens[term->last];
    FxMacroUse end = {last->line,
                      last->column + (guint32)strlen(fx_text_spelling(ledger->text, term->last))};
    if (last->use)
        end = g_array_index(ledger->text->uses, FxMacroUse, last->use);
    FxCondition condition = {
        first->line, first->column, MAX(first->line, end.end_line), end.end_column, {}, {}};
    for (int value = 0; value < 2; value++) {
        condition.count[value] = fx_graph_request(ledger->graph, term->count[value]);
        condition.decided[value] = fx_graph_request(ledger->graph, term->decided[value]);
    }
    return condition;
}

void fx_ledger_decision(FxLedger *ledger, guint32 token, const char *shape, const FxTerm *terms,
                        guint32 count)
{
    FxDecision decision = {.first_condition = ledger->map->conditions->len,
                           .condition_count = count};
    if (!find_place(ledger, token, DECISION, &decision.place))
        return;
    decision.shape = g_strdup(shape);
    for (const FxTerm *term = terms; term < terms + count; term++) {
        FxCondition condition = describe_condition(ledger, term);
        g_array_append_val(ledger->map->conditions, condition);
    }
    g_array_append_val(ledger->map->decisions, decision);
}

void fx_ledger_close(FxLedger *ledger)
{
    FxGraph *graph = ledger->graph;
    FxMap *map = ledger->map;
    fx_graph_solve(graph);
    for (guint i = 0; i < map->items->len; i++)
        fx_graph_redeem(graph, &g_array_index(map->items, FxItem, i).count);
    for (guint i = 0; i < map->functions->len; i++)
        fx_graph_redeem(graph, &g_array_index(map->functions, FxFunction, i).count);
    for (guint i = 0; i < map->outcomes->len; i++)
        fx_graph_redeem(graph, &g_array_index(map->outcomes, FxOutcome, i).count);
    for (guint i = 0; i < map->conditions->len; i++) {
        FxCondition *condition = &g_array_index(map->conditions, FxCondition, i);
        for (int value = 0; value < 2; value++) {
            fx_graph_redeem(graph, &condition->count[value]);
            fx_graph_redeem(graph, &condition->decided[value]);
        }
    }
}
