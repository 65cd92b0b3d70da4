/* Builds the flow graph of the statements that choose: `if`, `switch` and the loops. */
#include "instrument/decision.h"
#include "instrument/odds.h"
#include "instrument/selects.h"
#include "instrument/walker.h"

struct FxSwitch {
    FxPoint *point;
    guint case_count;
    double weight; /* of each outcome */
    GArray *ways;  /* FxWay */
    bool has_default;
};

static constexpr int MANY_CASES = 256;
static constexpr double RARE = 0.1; /* the odds of a jump that is easy to predict */

/* The weight of an edge that must be derived. */
static constexpr double HEAVIEST = G_MAXFLOAT;

typedef struct {
    bool is_constant;
    bool can_be[2]; /* only a literal is trusted to rule an outcome out */
    double odds;
} Condition;

/* `odds` is the chance that it is true, if it is not constant. A missing condition is true. */
static Condition read_condition(const FxWalker *walker, FxRange range, double odds)
{
    const FxUnit *unit = walker->trail.unit;
    if (fx_routines_is_never_true(unit->text, range))
        return (Condition){true, {true, false}, 0};
    if (fx_routines_is_always_true(unit->text, range))
        return (Condition){true, {false, true}, 1};
    const FxNode *node = fx_routines_expression(unit->routines, range);
    gint64 value = 0;
    bool is_constant = node && fx_node_is_constant(node, &value);
    return (Condition){is_constant, {true, true}, is_constant ? value != 0 : odds};
}

/* Makes the flow one outcome of a condition, and returns the point that counts it. */
static FxPoint *take(FxWalker *walker, FxPoint *from, double weight, Condition condition,
                     bool truth, FxSite *site)
{
    walker->trail.flow = (FxFlow){};
    if (!condition.can_be[truth])
        return nullptr;
    return fx_trail_outcome(&walker->trail, from,
                            weight * (truth ? condition.odds : 1 - condition.odds), site);
}

static void report_outcomes(const FxWalker *walker, const FxStatement *statement,
                            Condition condition, FxPoint *when_true, FxPoint *when_false)
{
    FxWay ways[] = {{FX_OUTCOME_TRUE, 0, when_true}, {FX_OUTCOME_FALSE, 0, when_false}};
    if (condition.is_constant)
        return;
    fx_trail_branch(&walker->trail, statement->condition.first, ways, 2);
    if (walker->trail.style == FX_STYLE_SPARSE)
        fx_decisions_note_outcomes(walker->trail.unit->routines, statement->condition, when_false,
                                   when_true);
}

/* The point of an `if` or `switch`, which begins together with its condition. */
static FxPoint *reach_condition(FxWalker *walker, const FxStatement *statement)
{
    bool may_stop = fx_walk_expressions(walker, statement->condition);
    FxPoint *point = fx_trail_reach(&walker->trail, statement->condition, may_stop);
    fx_trail_item(&walker->trail, statement->first, point);
    fx_trail_item(&walker->trail, statement->condition.first, point);
    return point;
}

static void finish_body(FxWalker *walker, FxSite *opening, const FxStatement *body)
{
    fx_walk_statement(walker, body);
    fx_trail_close(&walker->trail, opening, body->last);
}

/* Joins the ways out of a statement at a point of their own, so that the heaviest is derived from a
 * count after the statement even if a cut follows. */
static void join_at_end(FxTrail *trail, const FxStatement *statement, double weight)
{
    FxPoint *end = fx_trail_reach(trail, (FxRange){}, false);
    fx_trail_move(trail, statement->last);
    fx_trail_leave(trail, end, weight, trail->here);
}

/* A probe in an arm forces a jump, which the data may make hard to predict. So where the compiler
 * could do without one, the true arm is counted by a tally, and the false arm is derived. Returns
 * the tally's site, or null. */
static FxSite *choose_tally(FxWalker *walker, const FxStatement *statement, Condition condition)
{
    const FxUnit *unit = walker->trail.unit;
    bool in_loop = walker->continues != nullptr;
    if (walker->trail.style != FX_STYLE_SPARSE || MIN(condition.odds, 1 - condition.odds) < RARE ||
        !fx_probes_can_tally(unit->probes) ||
        !fx_selects_include(unit->routines, statement, in_loop))
        return nullptr;
    FxSite *site = fx_trail_site(&walker->trail, FX_SITE_TALLY, statement->condition);
    /* If gcc can tell in an arm what the next lap's tests will give, it jumps past them from there.
     * Only then is the value hidden, since a build may rely on what the optimiser knows. */
    site->hides = in_loop && unit->routines->syntax->target->compiler == FX_COMPILER_GCC &&
                  fx_selects_own_input(unit->text, statement);
    return site;
}

void fx_walk_if(FxWalker *walker, const FxStatement *statement)
{
    FxTrail *trail = &walker->trail;
    double weight = trail->flow.weight;
    Condition condition = read_condition(walker, statement->condition,
                                         fx_odds_of_if(trail->unit->routines, statement));
    FxPoint *point = reach_condition(walker, statement);
    FxSite *tally = choose_tally(walker, statement, condition);

    FxSite *opening = fx_trail_open(trail, statement->body->first, false);
    FxPoint *when_true = take(walker, point, weight, condition, true, trail->here);
    finish_body(walker, opening, statement->body);
    if (tally)
        fx_trail_leave(trail, fx_trail_reach(trail, (FxRange){}, false), 0, tally);
    FxFlow after_true = trail->flow;

    double false_weight = tally ? HEAVIEST : weight;
    FxPoint *when_false = nullptr;
    if (statement->otherwise) {
        opening = fx_trail_open(trail, statement->otherwise->first, false);
        when_false = take(walker, point, false_weight, condition, false, trail->here);
        finish_body(walker, opening, statement->otherwise);
    } else {
        FxSite *site = fx_trail_site(trail, FX_SITE_ELSE, (FxRange){0, statement->last + 1});
        site->braces = opening; /* or the new `else` could bind to an inner `if` */
        when_false = take(walker, point, false_weight, condition, false, site);
    }
    trail->flow = fx_graph_join(after_true, trail->flow);
    if (tally)
        join_at_end(trail, statement, weight);
    report_outcomes(walker, statement, condition, when_true, when_false);
}

const FxStatement *fx_walk_cases(FxWalker *walker, const FxStatement *first, bool continues_run)
{
    FxTrail *trail = &walker->trail;
    FxSwitch *selection = walker->selection;
    const FxStatement *last = first;
    while (last->next && last->next->kind == FX_STATEMENT_CASE)
        last = last->next;
    if (!selection)
        return last;
    for (const FxStatement *at = first; at != last->next; at = at->next)
        selection->has_default |= trail->unit->text->tokens[at->keyword].symbol == FX_DEFAULT;

    FxFlow falling = trail->flow;
    FxSite *site = fx_trail_site(trail, falling.first ? FX_SITE_JUMPED_TO : FX_SITE_LABELS,
                                 (FxRange){first->first, last->last + 1});
    site->braces = trail->braces;
    FxWay way = {FX_OUTCOME_LABEL, first->first,
                 fx_trail_outcome(trail, selection->point, selection->weight, site)};
    if (continues_run) {
        FxWay *run = &g_array_index(selection->ways, FxWay, selection->ways->len - 1);
        run->point = fx_graph_sum(trail->unit->graph, run->point, way.point);
    } else {
        g_array_append_val(selection->ways, way);
    }
    trail->flow = fx_graph_join(falling, trail->flow);
    fx_trail_move(trail, last->last);
    return last;
}

static guint count_cases(const FxStatement *body)
{
    guint count = 0;
    for (const FxStatement *at = body->body; at; at = at->next)
        count += at->kind == FX_STATEMENT_CASE;
    return count;
}

/* Joins the way that matches no label to the flow after a switch. It is as a rule counted in an
 * added `default`. That can take gcc cubic time in the number of cases, so past MANY_CASES it is
 * instead derived from a count after the switch, by passing for the heaviest way there. */
static FxPoint *join_no_label(FxTrail *trail, const FxStatement *statement,
                              const FxSwitch *selection, FxSite *site)
{
    FxFlow breaks = trail->flow;
    bool derives = selection->case_count > MANY_CASES;
    double weight = derives ? HEAVIEST : selection->weight / 2;
    FxPoint *point = fx_trail_outcome(trail, selection->point, weight, site);
    trail->flow = fx_graph_join(breaks, trail->flow);
    if (derives)
        join_at_end(trail, statement, breaks.weight);
    return point;
}

void fx_walk_switch(FxWalker *walker, const FxStatement *statement)
{
    FxTrail *trail = &walker->trail;
    guint case_count = count_cases(statement->body);
    double weight = trail->flow.weight / (case_count + 0.5);
    g_autoptr(GArray) ways = g_array_new(false, false, sizeof(FxWay));
    FxSwitch selection = {reach_condition(walker, statement), case_count, weight, ways, false};
    FxFlow breaks = {};
    FxWalker outer = *walker;
    walker->selection = &selection;
    walker->breaks = &breaks;

    FxSite *opening = fx_trail_open(trail, statement->body->first, false);
    FxSite *no_label = fx_trail_site(trail, FX_SITE_NO_LABEL, opening->range);
    no_label->braces = opening;
    finish_body(walker, opening, statement->body);
    trail->flow = fx_graph_join(breaks, trail->flow);
    if (!selection.has_default) {
        FxWay way = {FX_OUTCOME_NO_LABEL, 0, join_no_label(trail, statement, &selection, no_label)};
        g_array_append_val(ways, way);
    }
    walker->selection = outer.selection;
    walker->breaks = outer.breaks;
    if (!read_condition(walker, statement->condition, 0).is_constant)
        fx_trail_branch(trail, statement->condition.first, (FxWay *)ways->data, ways->len);
}

/* Walks the body of a loop, from `opening`. Leaves the flow at its end, and returns the breaks. */
static FxFlow walk_lap(FxWalker *walker, FxSite *opening, const FxStatement *body)
{
    FxFlow breaks = {};
    FxFlow continues = {};
    FxWalker outer = *walker;
    walker->breaks = &breaks;
    walker->continues = &continues;
    finish_body(walker, opening, body);
    walker->breaks = outer.breaks;
    walker->continues = outer.continues;
    walker->trail.flow = fx_graph_join(walker->trail.flow, continues);
    return breaks;
}

/* The point of a loop's condition. Unless `follows` is set, it is counted in the condition itself
 * rather than by the edges that lead to it. */
static FxPoint *loop_test(FxWalker *walker, const FxStatement *statement, double weight,
                          bool follows)
{
    FxTrail *trail = &walker->trail;
    FxRange range = statement->condition;
    FxSite *site = fx_trail_site(trail, FX_SITE_TEST, range);
    FxPoint *point = fx_trail_point(trail, range, fx_walk_expressions(walker, range));
    if (range.first == range.end)
        return point;
    if (!follows)
        fx_graph_arrive(fx_graph_leave(trail->unit->graph, nullptr, weight, &site->counter), point);
    fx_trail_item(trail, range.first, point);
    return point;
}

/* Walks from the start of a loop statement to its first test. That is always counted, so that what
 * precedes a loop is right even if the loop never ends. Returns whether the flow got that far: no
 * probe can follow a declaration in a `for`. */
static bool enter_loop(FxWalker *walker, const FxStatement *statement)
{
    FxTrail *trail = &walker->trail;
    double weight = trail->flow.weight;
    FxRange clause = {};
    if (statement->kind == FX_STATEMENT_FOR)
        clause = (FxRange){statement->keyword + 2, statement->condition.first - 1};
    FxRole role = clause.first < clause.end ? fx_walk_role(walker, clause) : FX_ROLE_EXPRESSION;
    bool is_eventful =
        fx_walk_expressions(walker, clause) || (fx_routines_marks(trail->unit->routines, clause) &
                                                (FX_MARK_STOP | FX_MARK_FAULT | FX_MARK_CALL));
    FxPoint *start = fx_trail_reach(trail, clause, is_eventful);
    fx_trail_item(trail, statement->first, start);
    if (role == FX_ROLE_INITIALIZATION)
        fx_trail_item(trail, clause.first, start);
    fx_trail_leave(trail, start, weight,
                   is_eventful ? fx_trail_site(trail, FX_SITE_STEP, clause) : trail->here);
    if (!fx_routines_is_never_true(trail->unit->text, statement->condition))
        fx_graph_pin(trail->flow);
    return trail->style == FX_STYLE_SPARSE && (!is_eventful || role == FX_ROLE_EXPRESSION);
}

static double laps_of(Condition condition)
{
    return condition.odds > 0 ? FX_LAPS : 1;
}

/* Ends a loop whose condition is false at `site`. Whatever the laps, it is left once. */
static FxPoint *leave_loop(FxWalker *walker, FxPoint *test, double weight, Condition condition,
                           FxFlow breaks, FxSite *site)
{
    FxTrail *trail = &walker->trail;
    condition.odds = breaks.first || condition.odds == 1 ? 0.5 : 0;
    FxPoint *when_false = take(walker, test, weight, condition, false, site);
    trail->flow = fx_graph_join(trail->flow, breaks);
    trail->flow.weight = trail->flow.first ? weight : 0;
    return when_false;
}

void fx_walk_loop(FxWalker *walker, const FxStatement *statement)
{
    FxTrail *trail = &walker->trail;
    Condition condition = read_condition(walker, statement->condition, 1 - 1 / FX_LAPS);
    double weight = trail->flow.weight;
    double tests = weight * laps_of(condition);
    bool follows = enter_loop(walker, statement);
    FxPoint *test = loop_test(walker, statement, tests, follows);
    if (follows)
        fx_graph_arrive(trail->flow, test);
    FxSite *false_site = fx_trail_site(trail, FX_SITE_FALSE, statement->condition);

    FxRange step = {statement->condition.end + 1,
                    trail->unit->text->tokens[statement->keyword + 1].partner};
    bool step_may_stop = fx_walk_expressions(walker, step);
    FxSite *opening = fx_trail_open(trail, statement->body->first, false);
    FxPoint *when_true = take(walker, test, tests, condition, true, trail->here);
    FxFlow breaks = walk_lap(walker, opening, statement->body);
    if (step.first < step.end) {
        double laps = trail->flow.weight;
        FxPoint *point = fx_trail_point(trail, step, step_may_stop || !follows);
        if (follows)
            fx_graph_arrive(trail->flow, point);
        fx_trail_leave(trail, point, laps, fx_trail_site(trail, FX_SITE_STEP, step));
    }
    if (follows)
        fx_graph_arrive(trail->flow, test);
    report_outcomes(walker, statement, condition, when_true,
                    leave_loop(walker, test, weight, condition, breaks, false_site));
}

void fx_walk_do(FxWalker *walker, const FxStatement *statement)
{
    FxTrail *trail = &walker->trail;
    Condition condition = read_condition(walker, statement->condition, 1 - 1 / FX_LAPS);
    double weight = trail->flow.weight;
    bool follows = enter_loop(walker, statement);
    FxPoint *top = fx_graph_point(trail->unit->graph, !follows);
    if (follows)
        fx_graph_arrive(trail->flow, top);
    FxSite *opening = fx_trail_open(trail, statement->body->first, false);
    fx_trail_leave(trail, top, weight * laps_of(condition), trail->here);
    FxFlow breaks = walk_lap(walker, opening, statement->body);

    double tests = trail->flow.weight;
    FxPoint *test = loop_test(walker, statement, tests, follows);
    if (follows)
        fx_graph_arrive(trail->flow, test);
    FxPoint *when_true = take(walker, test, tests, condition, true,
                              fx_trail_site(trail, FX_SITE_TRUE, statement->condition));
    if (follows)
        fx_graph_arrive(trail->flow, top);
    FxSite *false_site = fx_trail_site(trail, FX_SITE_FALSE, statement->condition);
    report_outcomes(walker, statement, condition, when_true,
                    leave_loop(walker, test, weight, condition, breaks, false_site));
}
