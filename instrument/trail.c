/* A position in a function whose flow graph is being built. */
#include "instrument/trail.h"

FxSite *fx_trail_site(FxTrail *trail, FxSiteKind kind, FxRange range)
{
    return fx_sites_add(trail->unit->sites,
                        (FxSite){.kind = kind, .range = range, .frame = trail->frame});
}

void fx_trail_move(FxTrail *trail, guint32 token)
{
    trail->here = fx_trail_site(trail, FX_SITE_STATEMENT, (FxRange){token + 1, token + 1});
    trail->here->braces = trail->braces;
}

FxSite *fx_trail_open(FxTrail *trail, guint32 first, bool after_pragmas)
{
    FxSite *opening = fx_trail_site(trail, FX_SITE_OPEN, (FxRange){first, first});
    opening->braces = trail->braces;
    trail->braces = opening;
    fx_trail_move(trail, first - 1);
    opening->after_pragmas = trail->here->after_pragmas = after_pragmas;
    return opening;
}

void fx_trail_close(FxTrail *trail, FxSite *opening, guint32 last)
{
    fx_trail_site(trail, FX_SITE_CLOSE, (FxRange){last + 1, last + 1})->braces = opening;
    trail->braces = opening->braces;
}

void fx_trail_leave(FxTrail *trail, FxPoint *from, double weight, FxSite *site)
{
    trail->flow = fx_graph_leave(trail->unit->graph, from, weight, &site->counter);
}

void fx_trail_restart(FxTrail *trail, FxSite *site)
{
    fx_trail_leave(trail, nullptr, trail->flow.first ? trail->flow.weight : 1, site);
}

/* Adds a call to its callee's count: through the point that makes it, if that is sure to mean one
 * completed call, and otherwise through a probe of its own. */
static void count_call(FxTrail *trail, FxCall *call, FxPoint *point)
{
    FxGraph *graph = trail->unit->graph;
    if (call->counted)
        return;
    call->counted = true;
    if (!point || !call->certain) {
        FxSite *site =
            fx_trail_site(trail, FX_SITE_CALL, (FxRange){call->node->first, call->node->last + 1});
        site->is_void = fx_node_is_void(call->node);
        point = fx_graph_point(graph, true);
        fx_graph_arrive(fx_graph_leave(graph, nullptr, 0, &site->counter), point);
    }
    fx_graph_include(graph, call->callee->exit, point);
}

FxPoint *fx_trail_point(FxTrail *trail, FxRange range, bool cut)
{
    const FxRoutines *routines = trail->unit->routines;
    cut |= trail->style >= FX_STYLE_PLAIN || (fx_routines_marks(routines, range) & FX_MARK_STOP);
    FxPoint *point = fx_graph_point(trail->unit->graph, cut);
    for (guint32 at = range.first; at < range.end; at = fx_routines_next(routines, at))
        if (routines->marks[at] & FX_MARK_CALL)
            count_call(trail, g_hash_table_lookup(routines->call_at, GUINT_TO_POINTER(at)),
                       cut ? nullptr : point);
    return point;
}

FxPoint *fx_trail_reach(FxTrail *trail, FxRange range, bool cut)
{
    if (trail->style >= FX_STYLE_PLAIN)
        fx_trail_restart(trail, trail->here);
    FxPoint *point = fx_trail_point(trail, range, cut);
    fx_graph_arrive(trail->flow, point);
    trail->flow = (FxFlow){.weight = trail->flow.weight};
    return point;
}

FxPoint *fx_trail_outcome(FxTrail *trail, FxPoint *from, double weight, FxSite *site)
{
    FxPoint *point = fx_trail_point(trail, (FxRange){}, false);
    fx_trail_leave(trail, from, weight, site);
    fx_graph_arrive(trail->flow, point);
    fx_trail_leave(trail, point, weight, site);
    return point;
}

void fx_trail_item(const FxTrail *trail, guint32 token, FxPoint *point)
{
    if (!trail->silent)
        fx_ledger_item(trail->unit->ledger, token,
                       trail->style == FX_STYLE_SKIPPED ? nullptr : point);
}

void fx_trail_branch(const FxTrail *trail, guint32 token, FxWay *ways, guint32 count)
{
    for (guint32 i = 0; trail->style == FX_STYLE_SKIPPED && i < count; i++)
        ways[i].point = nullptr;
    if (!trail->silent)
        fx_ledger_branch(trail->unit->ledger, token, ways, count);
}
