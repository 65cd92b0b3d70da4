/* The flow graph of a unit, and the choice of which of its edges to count.
 *
 * A point's count is the sum of the edges into it. Unless execution may stop there, it is also the
 * sum of the edges out of it, so one edge into it needs no counter:
 *
 *     if (rare) a;        counted: the edge from a to c, and the one after c
 *     else b;             b = c - a
 *     c;                  if = a + b
 *
 * Counts are derived only from later counters, so however a run ends, none is too high. */
#pragma once

#include "common/map.h"

typedef struct FxGraph FxGraph;
typedef struct FxPoint FxPoint;
typedef struct FxEdge FxEdge;

/* Edges that have not reached a point yet. With none, the code that comes next is unreachable. */
typedef struct {
    FxEdge *first;
    FxEdge *last;
    double weight; /* a guess at how often they are taken, per call of the function */
} FxFlow;

/* The graph adds its counters and derivations to `map`. */
FxGraph *fx_graph_new(FxMap *map);
void fx_graph_free(FxGraph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxGraph, fx_graph_free)

/* A cut is a point where execution may stop, or from which it may go on more than once. */
FxPoint *fx_graph_point(FxGraph *graph, bool cut);

/* A new edge from a point, or from outside the graph if that is null. If the edge comes to be
 * counted, `*counter` is set. Edges that are always taken together may share it. */
FxFlow fx_graph_leave(FxGraph *graph, FxPoint *from, double weight, FxValue *counter);

/* Ends a flow at a point. An edge that ends nowhere is counted if an earlier count depends on it.
 */
void fx_graph_arrive(FxFlow flow, FxPoint *point);

FxFlow fx_graph_join(FxFlow one, FxFlow other);

/* Keeps the edges of a flow from being derived. */
void fx_graph_pin(FxFlow flow);

/* Says that the count of a point that is no cut includes that of `part`, as if an edge led there.
 */
void fx_graph_include(FxGraph *graph, FxPoint *whole, FxPoint *part);

/* A point that is the sum of two, either of which may be null for zero. */
FxPoint *fx_graph_sum(FxGraph *graph, FxPoint *one, FxPoint *other);

/* A point that is `whole` less `part`. The part is a counted point or a sum of such, and is counted
 * before the whole is. */
FxPoint *fx_graph_difference(FxGraph *graph, FxPoint *whole, FxPoint *part);

/* A point with a new counter of its own, which is returned in `counter`. */
FxPoint *fx_graph_counted_point(FxGraph *graph, FxValue *counter);

/* Asks for a point's count, and returns a ticket for it. Null stands for zero. */
FxValue fx_graph_request(FxGraph *graph, FxPoint *point);

/* Places the counters that the requests need, once the graph is whole. */
void fx_graph_solve(FxGraph *graph);

/* Replaces a ticket by the value that it was for, after solving. */
void fx_graph_redeem(const FxGraph *graph, FxValue *ticket);
