/* Walks the statements under OpenMP and OpenACC pragmas. Their functions have a counter per item,
 * so all that matters is where a probe may stand: before the pragma, or inside what it governs. */
#include "instrument/walker.h"

static void freeze(const FxWalker *walker, guint32 first, guint32 end)
{
    for (guint32 at = first; at < end; at++)
        walker->trail.unit->routines->marks[at] |= FX_MARK_FROZEN;
}

/* `#pragma omp parallel` `s;` becomes `#pragma omp parallel` `{ P; s; }`. */
static void walk_governed(FxWalker *walker, const FxStatement *statement)
{
    FxSite *opening = fx_trail_open(&walker->trail, statement->first, true);
    fx_walk_plainly(walker, statement);
    fx_trail_close(&walker->trail, opening, statement->last);
}

static void walk_sections(FxWalker *walker, const FxStatement *block)
{
    for (const FxStatement *section = block->body; section; section = section->next) {
        FxOpenmp demand = fx_openmp_before(walker->trail.unit->text, section->first);
        if (demand.kind == FX_OPENMP_NONE || demand.kind == FX_OPENMP_BLOCK) {
            walk_governed(walker, section);
        } else { /* nothing may stand between its own pragma and that of the section */
            freeze(walker, section->first, section->last);
        }
    }
}

/* The loop that is all of a loop's body, or null. */
static const FxStatement *inner_loop(const FxStatement *loop)
{
    const FxStatement *body = loop->body;
    while (body->kind == FX_STATEMENT_BLOCK && body->body && !body->body->next)
        body = body->body;
    return body->kind == FX_STATEMENT_FOR ? body : nullptr;
}

/* The head stays as it is. Its condition is counted as if the loop ran in order: true once for each
 * lap, and false once for each start. In a collapsed nest there are no such laps to count. */
static void walk_shared_loop(FxWalker *walker, const FxStatement *statement, FxPoint *start,
                             guint32 depth)
{
    FxTrail *trail = &walker->trail;
    const FxStatement *loop = statement;
    while (--depth && inner_loop(loop))
        loop = inner_loop(loop);
    freeze(walker, statement->first, loop->body->first);
    FxSite *opening = fx_trail_open(trail, loop->body->first, false);
    FxWay ways[] = {{FX_OUTCOME_TRUE, 0, fx_trail_reach(trail, (FxRange){}, true)},
                    {FX_OUTCOME_FALSE, 0, start}};
    fx_walk_statement(walker, loop->body);
    fx_trail_close(trail, opening, loop->body->last);
    if (loop != statement)
        return;
    fx_trail_item(trail, loop->condition.first,
                  fx_graph_sum(trail->unit->graph, ways[0].point, start));
    fx_trail_branch(trail, loop->condition.first, ways, 2);
}

void fx_walk_parallel(FxWalker *walker, const FxStatement *statement, FxOpenmp demand)
{
    FxTrail *trail = &walker->trail;
    if (demand.kind == FX_OPENMP_SECTIONS && statement->kind == FX_STATEMENT_BLOCK) {
        walk_sections(walker, statement);
    } else if (demand.kind == FX_OPENMP_BLOCK && statement->body == nullptr &&
               fx_walk_role(walker, (FxRange){statement->first, statement->last + 1}) !=
                   FX_ROLE_EXPRESSION) {
        fx_walk_plainly(walker, statement); /* a declaration: the pragma stands alone after all */
    } else if (demand.kind == FX_OPENMP_BLOCK) {
        walk_governed(walker, statement);
    } else {
        FxPoint *start = fx_trail_reach(trail, (FxRange){}, true);
        fx_trail_item(trail, statement->first, start);
        if (statement->kind == FX_STATEMENT_FOR &&
            !fx_text_in_one_use(trail->unit->text, statement->first, statement->last - 1))
            walk_shared_loop(walker, statement, start, demand.depth);
        else
            freeze(walker, statement->first, statement->last);
    }
    fx_trail_move(trail, statement->last);
    fx_trail_restart(trail, trail->here);
}
