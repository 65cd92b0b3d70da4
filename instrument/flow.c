/* The flow graph of a unit, and the choice of which of its edges to count. */
#include "instrument/flow.h"

#include "common/each.h"
#include "instrument/arena.h"

/* Marks the number of a derivation, until it is known how many counters come before them. */
#define DERIVED 0x80000000U

struct FxEdge {
    FxPoint *from;
    FxPoint *to;
    FxEdge *next_in;
    FxEdge *next_out;
    FxValue *counter; /* Null if it only stands for fx_graph_include() */
    double weight;
    bool pinned;
};

struct FxPoint {
    FxEdge *in;
    FxEdge *out;
    FxEdge *derived; /* the edge into it that has no counter */
    FxPoint *set;    /* towards the representative of the points that derived edges connect */
    FxPoint *less;   /* what a sum leaves out */
    FxValue value;
    bool cut;
    bool is_sum;
    bool solved;
};

struct FxGraph {
    FxMap *map;
    FxArena arena;
    GPtrArray *edges;
    GPtrArray *requests;
    GArray *operands; /* a stack of those of the derivations in the making */
};

FxGraph *fx_graph_new(FxMap *map)
{
    FxGraph *graph = g_new(FxGraph, 1);
    *graph = (FxGraph){
        map, {}, g_ptr_array_new(), g_ptr_array_new(), g_array_new(false, false, sizeof(FxValue))};
    return graph;
}

void fx_graph_free(FxGraph *graph)
{
    fx_arena_clear(&graph->arena);
    g_ptr_array_unref(graph->edges);
    g_ptr_array_unref(graph->requests);
    g_array_unref(graph->operands);
    g_free(graph);
}

FxPoint *fx_graph_point(FxGraph *graph, bool cut)
{
    FxPoint *point = fx_arena_take(&graph->arena, sizeof *point);
    point->set = point;
    point->cut = cut;
    return point;
}

FxFlow fx_graph_leave(FxGraph *graph, FxPoint *from, double weight, FxValue *counter)
{
    FxEdge *edge = fx_arena_take(&graph->arena, sizeof *edge);
    edge->counter = counter;
    edge->weight = weight;
    if (from && !from->cut) {
        edge->from = from;
        edge->next_out = from->out;
        from->out = edge;
    }
    if (counter)
        g_ptr_array_add(graph->edges, edge);
    return (FxFlow){edge, edge, weight};
}

void fx_graph_arrive(FxFlow flow, FxPoint *point)
{
    if (!flow.first)
        return;
    for (FxEdge *edge = flow.first; edge; edge = edge->next_in)
        edge->to = point;
    flow.last->next_in = point->in;
    point->in = flow.first;
}

FxFlow fx_graph_join(FxFlow one, FxFlow other)
{
    if (!one.first || !other.first)
        return one.first ? one : other;
    one.last->next_in = other.first;
    return (FxFlow){one.first, other.last, one.weight + other.weight};
}

void fx_graph_pin(FxFlow flow)
{
    for (FxEdge *edge = flow.first; edge; edge = edge->next_in)
        edge->pinned = true;
}

void fx_graph_include(FxGraph *graph, FxPoint *whole, FxPoint *part)
{
    fx_graph_leave(graph, whole, 0, nullptr).first->to = part;
}

FxPoint *fx_graph_sum(FxGraph *graph, FxPoint *one, FxPoint *other)
{
    if (!one || !other)
        return one ? one : other;
    FxPoint *sum = fx_graph_point(graph, false);
    sum->is_sum = true;
    fx_graph_include(graph, sum, one);
    fx_graph_include(graph, sum, other);
    return sum;
}

FxPoint *fx_graph_difference(FxGraph *graph, FxPoint *whole, FxPoint *part)
{
    FxPoint *difference = fx_graph_point(graph, false);
    difference->is_sum = true;
    difference->less = part;
    fx_graph_include(graph, difference, whole);
    return difference;
}

FxPoint *fx_graph_counted_point(FxGraph *graph, FxValue *counter)
{
    FxPoint *point = fx_graph_point(graph, true);
    point->solved = true;
    point->value = *counter = ++graph->map->counter_count;
    return point;
}

FxValue fx_graph_request(FxGraph *graph, FxPoint *point)
{
    g_ptr_array_add(graph->requests, point);
    return graph->requests->len - 1;
}

static FxPoint *representative(FxPoint *point)
{
    while (point->set != point)
        point = point->set = point->set->set;
    return point;
}

static int heavier_first(gconstpointer left, gconstpointer right)
{
    return FX_ORDER((*(FxEdge *const *)right)->weight, (*(FxEdge *const *)left)->weight);
}

/* Heaviest first, derives each edge that it can: one per point, and none that closes a cycle. */
static void choose_derived_edges(FxGraph *graph)
{
    g_ptr_array_sort(graph->edges, heavier_first);
    for (guint i = 0; i < graph->edges->len; i++) {
        FxEdge *edge = graph->edges->pdata[i];
        FxPoint *to = edge->to;
        if (!to || to->cut || to->derived || edge->pinned ||
            (edge->from && representative(edge->from) == representative(to)))
            continue;
        to->derived = edge;
        if (edge->from)
            representative(to)->set = representative(edge->from);
    }
}

static void push(FxGraph *graph, FxValue value)
{
    if (value)
        g_array_append_val(graph->operands, value);
}

/* Pops the operands from `start` on. Those from `middle` on are subtracted. */
static FxValue combine(FxGraph *graph, guint start, guint middle)
{
    FxMap *map = graph->map;
    guint end = graph->operands->len;
    FxValue value = middle > start ? g_array_index(graph->operands, FxValue, start) : 0;
    if (value && end > start + 1) {
        FxDerivation derivation = {map->operands->len, middle - start, end - middle};
        g_array_append_vals(map->operands, &g_array_index(graph->operands, FxValue, start),
                            end - start);
        value = DERIVED | map->derivations->len;
        g_array_append_val(map->derivations, derivation);
    }
    g_array_set_size(graph->operands, start);
    return value;
}

static FxValue counter_of(FxGraph *graph, const FxEdge *edge)
{
    if (!*edge->counter)
        *edge->counter = ++graph->map->counter_count;
    return *edge->counter;
}

static void push_counted_edges_into(FxGraph *graph, const FxPoint *point)
{
    for (const FxEdge *edge = point->in; edge; edge = edge->next_in)
        if (edge != point->derived)
            push(graph, counter_of(graph, edge));
}

/* Only counters may be subtracted, so a sum is taken apart. */
static void push_counters_of(FxGraph *graph, const FxPoint *point)
{
    if (!point->is_sum)
        push(graph, point->value);
    for (const FxEdge *edge = point->out; edge; edge = edge->next_out)
        push_counters_of(graph, edge->to);
}

static FxValue point_value(FxGraph *graph, FxPoint *point);

static FxValue edge_value(FxGraph *graph, const FxEdge *edge)
{
    if (!edge->counter)
        return point_value(graph, edge->to);
    if (!edge->to || edge->to->derived != edge)
        return counter_of(graph, edge);
    guint start = graph->operands->len;
    push(graph, point_value(graph, edge->to));
    guint middle = graph->operands->len;
    push_counted_edges_into(graph, edge->to);
    return combine(graph, start, middle);
}

static FxValue point_value(FxGraph *graph, FxPoint *point)
{
    if (point->solved)
        return point->value;
    guint start = graph->operands->len;
    if (point->derived || point->is_sum)
        for (const FxEdge *edge = point->out; edge; edge = edge->next_out)
            push(graph, edge_value(graph, edge));
    else
        push_counted_edges_into(graph, point);
    guint middle = graph->operands->len;
    if (point->less)
        push_counters_of(graph, point->less);
    point->value = combine(graph, start, middle);
    point->solved = true;
    return point->value;
}

static FxValue final_number(const FxGraph *graph, FxValue value)
{
    return value & DERIVED ? (value & ~DERIVED) + graph->map->counter_count + 1 : value;
}

void fx_graph_solve(FxGraph *graph)
{
    choose_derived_edges(graph);
    /* Later points first, since earlier ones depend on them: that keeps the recursion shallow. */
    for (guint i = graph->requests->len; i-- > 0;)
        if (graph->requests->pdata[i])
            point_value(graph, graph->requests->pdata[i]);
    for (guint i = 0; i < graph->map->operands->len; i++) {
        FxValue *operand = &g_array_index(graph->map->operands, FxValue, i);
        *operand = final_number(graph, *operand);
    }
}

void fx_graph_redeem(const FxGraph *graph, FxValue *ticket)
{
    const FxPoint *point = graph->requests->pdata[*ticket];
    *ticket = point ? final_number(graph, point->value) : 0;
}
