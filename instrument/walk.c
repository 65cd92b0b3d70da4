/* Builds the flow graph of a function, statement by statement. branches.c has those that choose. */
#include "instrument/walk.h"

#include "instrument/labels.h"
#include "instrument/walker.h"

static FxFrame *walk_function(const FxUnit *unit, const FxRoutine *routine, guint32 name,
                              const FxStatement *body);

static FxRange range_of(const FxStatement *statement)
{
    return (FxRange){statement->first, statement->last + 1};
}

static FxSymbol symbol_at(const FxWalker *walker, guint32 token)
{
    return walker->trail.unit->text->tokens[token].symbol;
}

static bool comes_from_one_use(const FxText *text, const FxStatement *statement)
{
    bool ends_in_semicolon =
        text->tokens[statement->last].symbol == ';' && statement->last > statement->first;
    return fx_text_in_one_use(text, statement->first,
                              statement->last - (ends_in_semicolon ? 1 : 0));
}

static void walk_list(FxWalker *walker, const FxStatement *statement)
{
    bool in_run = false;
    for (; statement; statement = statement->next) {
        if (statement->kind == FX_STATEMENT_CASE)
            statement = fx_walk_cases(walker, statement, in_run);
        else
            fx_walk_statement(walker, statement);
        in_run = statement->kind == FX_STATEMENT_CASE ||
                 (in_run && statement->kind == FX_STATEMENT_LABEL);
    }
}

static void walk_block(FxWalker *walker, const FxStatement *block)
{
    FxSite *braces = g_steal_pointer(&walker->trail.braces);
    walk_list(walker, block->body);
    walker->trail.braces = braces;
}

/* Walks `({ ... })` as a graph of its own, since nothing tells when or whether it runs. No probe
 * may follow its last statement, which gives its value: so that one is a cut. */
static void walk_expression_block(const FxWalker *outer, guint32 brace)
{
    FxRoutines *routines = outer->trail.unit->routines;
    const FxStatement *block =
        fx_statement_read_block(outer->trail.unit->text, brace, &routines->arena);
    FxWalker walker = *outer;
    walker.exit = nullptr;
    walker.trail.braces = nullptr;
    const FxStatement *first = block->body;
    while (first && symbol_at(outer, first->keyword) == FX_LOCAL_LABEL) /* which must come first */
        first = first->next;
    if (!first)
        return;
    const FxStatement *last = first;
    for (const FxStatement *at = first; at; at = at->next)
        last = at->kind == FX_STATEMENT_EMPTY ? last : at;
    routines->marks[last->keyword] |= FX_MARK_STOP;
    fx_trail_move(&walker.trail, first->first - 1);
    fx_trail_restart(&walker.trail, walker.trail.here);
    walk_list(&walker, first);
    fx_routines_fold(routines, brace);
}

bool fx_walk_expressions(FxWalker *walker, FxRange range)
{
    const FxText *text = walker->trail.unit->text;
    bool may_stop = false;
    for (guint32 at = range.first; at < range.end; at++) {
        if (!fx_statement_opens_expression(text, at))
            continue;
        guint32 close = text->tokens[at + 1].partner;
        if (!walker->trail.silent && !fx_text_in_one_use(text, at + 1, close)) {
            walk_expression_block(walker, at + 1);
            may_stop = true;
            at = close;
        }
        for (; at < close; at++) {
            if (fx_text_has(text, at, FX_JUMP | FX_LOOP) || symbol_at(walker, at) == FX_RETURN) {
                walker->trail.unit->routines->marks[at] |= FX_MARK_STOP;
                may_stop = true;
            }
        }
    }
    return may_stop;
}

static bool is_declaration(const FxWalker *walker, FxRange range)
{
    const FxText *text = walker->trail.unit->text;
    guint32 first = range.first;
    while (symbol_at(walker, first) == FX_EXTENSION)
        first++;
    first = fx_declaration_skip_attributes(text, first);
    return fx_text_has(text, first, FX_DECLARES) ||
           (fx_text_is_identifier(text, first) && fx_text_has(text, first + 1, FX_WORD)) ||
           (fx_routines_marks(walker->trail.unit->routines, (FxRange){range.first, first + 1}) &
            FX_MARK_DECLARATION);
}

FxRole fx_walk_role(const FxWalker *walker, FxRange range)
{
    if (!is_declaration(walker, range))
        return FX_ROLE_EXPRESSION;
    FxDeclaration declaration = fx_declaration_read(walker->trail.unit->text, range.first);
    guint marks = fx_routines_marks(walker->trail.unit->routines, range);
    if (declaration.automatic && (declaration.assigns || (marks & FX_MARK_VARIABLE_LENGTH)))
        return FX_ROLE_INITIALIZATION;
    return FX_ROLE_DECLARATION;
}

/* Walks code that has no jumps in or out of it, from its point to just after it. */
static void walk_straight(FxWalker *walker, const FxStatement *statement, bool is_item, bool cut)
{
    FxTrail *trail = &walker->trail;
    FxRange range = range_of(statement);
    double weight = trail->flow.weight;
    FxPoint *point = fx_trail_reach(trail, range, cut);
    if (is_item)
        fx_trail_item(trail, statement->first, point);
    if (trail->unit->routines->marks[statement->last - 1] & FX_MARK_NEVER_RETURNS)
        weight = 0;
    fx_trail_move(trail, statement->last);
    fx_trail_leave(trail, point, weight, trail->here);
}

static void walk_simple(FxWalker *walker, const FxStatement *statement)
{
    FxRange range = range_of(statement);
    if (fx_walk_role(walker, range) != FX_ROLE_DECLARATION)
        walk_straight(walker, statement, true, fx_walk_expressions(walker, range));
    else if (fx_routines_marks(walker->trail.unit->routines, range) & (FX_MARK_STOP | FX_MARK_CALL))
        walk_straight(walker, statement, false, true); /* typedef int row[length()]; */
    else
        fx_trail_move(&walker->trail, statement->last);
}

/* A probe between `fallthrough` and its label would be an error, so the attribute goes. */
static void walk_empty(FxWalker *walker, const FxStatement *statement)
{
    for (guint32 at = statement->first; at < statement->keyword; at++)
        fx_edits_replace(walker->trail.unit->edits, at, "%s", "");
    fx_trail_move(&walker->trail, statement->last);
}

static FxPoint *label_point(const FxWalker *walker, FxLabel *label)
{
    if (!label->point)
        label->point = fx_graph_point(walker->trail.unit->graph, false);
    return label->point;
}

static void walk_label(FxWalker *walker, const FxStatement *statement)
{
    FxTrail *trail = &walker->trail;
    FxLabel *label = fx_labels_find(walker->labels, trail->unit->text, statement->keyword);
    fx_trail_move(trail, statement->last);
    if (label->open || trail->style >= FX_STYLE_WARY) {
        fx_trail_restart(trail, trail->here);
        return;
    }
    bool is_loop = label->last_goto > statement->last;
    if (is_loop)
        fx_graph_pin(trail->flow);
    fx_graph_arrive(trail->flow, label_point(walker, label));
    fx_trail_leave(trail, label->point, (trail->flow.weight + label->weight) * (is_loop ? 2 : 1),
                   trail->here);
}

static void walk_jump(FxWalker *walker, const FxStatement *statement)
{
    FxTrail *trail = &walker->trail;
    FxSymbol keyword = symbol_at(walker, statement->keyword);
    FxFlow *waiting = keyword == FX_BREAK ? walker->breaks : walker->continues;
    FxLabel *label = keyword == FX_GOTO
                         ? fx_labels_find(walker->labels, trail->unit->text, statement->keyword + 1)
                         : nullptr;
    bool is_followed = trail->style == FX_STYLE_SPARSE &&
                       (label ? !label->open && symbol_at(walker, statement->keyword + 1) != '*'
                              : waiting != nullptr);
    double weight = trail->flow.weight;
    fx_walk_expressions(walker, range_of(statement));
    FxPoint *point = fx_trail_reach(trail, range_of(statement), !is_followed);
    fx_trail_item(trail, statement->first, point);
    fx_trail_leave(trail, point, weight, trail->here);
    if (is_followed && label) {
        label->weight += weight;
        fx_graph_arrive(trail->flow, label_point(walker, label));
    } else if (is_followed) {
        *waiting = fx_graph_join(*waiting, trail->flow);
    }
    trail->flow = (FxFlow){};
    fx_trail_move(trail, statement->last);
}

/* A `return` is counted as it begins, and so may lead to the exit from there. But if it makes a
 * call that takes its count from here, the count must wait until that is done. */
static void walk_return(FxWalker *walker, const FxStatement *statement)
{
    FxTrail *trail = &walker->trail;
    FxRange result = {statement->keyword + 1, statement->last};
    const FxNode *expression = fx_routines_expression(trail->unit->routines, result);
    bool calls = (fx_routines_marks(trail->unit->routines, result) & FX_MARK_CALL) != 0;
    double weight = trail->flow.weight;
    bool cut = fx_walk_expressions(walker, result) || (calls ? !expression : !walker->exit);
    FxPoint *point = fx_trail_reach(trail, range_of(statement), cut);
    fx_trail_item(trail, statement->first, point);
    FxSite *site = trail->here;
    if (calls && expression) {
        site = fx_trail_site(trail, FX_SITE_RESULT, result);
        site->is_void = fx_node_is_void(expression);
    }
    fx_trail_leave(trail, point, weight, site);
    if (walker->exit)
        fx_graph_arrive(trail->flow, walker->exit);
    trail->flow = (FxFlow){};
    fx_trail_move(trail, statement->last);
}

static void walk_nested_function(FxWalker *walker, const FxStatement *statement)
{
    const FxUnit *unit = walker->trail.unit;
    FxDeclaration declaration = fx_declaration_read(unit->text, statement->first);
    guint32 name = 0;
    fx_declaration_parameters(unit->text, &declaration, &name);
    if (!walker->trail.silent)
        walk_function(unit, &(FxRoutine){.style = walker->trail.style}, MIN(name, declaration.body),
                      statement->body);
    fx_trail_move(&walker->trail, statement->last);
}

static void walk_by_kind(FxWalker *walker, const FxStatement *statement)
{
    static void (*const walkers[])(FxWalker *, const FxStatement *) = {
        [FX_STATEMENT_EMPTY] = walk_empty,   [FX_STATEMENT_SIMPLE] = walk_simple,
        [FX_STATEMENT_BLOCK] = walk_block,   [FX_STATEMENT_LABEL] = walk_label,
        [FX_STATEMENT_IF] = fx_walk_if,      [FX_STATEMENT_SWITCH] = fx_walk_switch,
        [FX_STATEMENT_WHILE] = fx_walk_loop, [FX_STATEMENT_DO] = fx_walk_do,
        [FX_STATEMENT_FOR] = fx_walk_loop,   [FX_STATEMENT_JUMP] = walk_jump,
        [FX_STATEMENT_RETURN] = walk_return, [FX_STATEMENT_FUNCTION] = walk_nested_function};
    FxTrail *trail = &walker->trail;
    if (statement->kind == FX_STATEMENT_LABELLED) {
        walk_list(walker, statement->body);
        return;
    }
    walkers[statement->kind](walker, statement);
    if (!statement->body)
        return;
    fx_trail_move(trail, statement->last);
    if (trail->style >= FX_STYLE_WARY)
        fx_trail_restart(trail, trail->here);
}

/* Whether statements always run from start to end, whichever arms they take. */
static bool is_self_contained(const FxText *text, const FxStatement *statement)
{
    FxStatementKind kind = statement->kind;
    if (kind != FX_STATEMENT_EMPTY && kind != FX_STATEMENT_SIMPLE && kind != FX_STATEMENT_BLOCK &&
        kind != FX_STATEMENT_IF &&
        !(kind == FX_STATEMENT_DO && fx_routines_is_never_true(text, statement->condition)))
        return false;
    for (const FxStatement *part = statement->body; part; part = part->next)
        if (!is_self_contained(text, part))
            return false;
    return !statement->otherwise || is_self_contained(text, statement->otherwise);
}

/* A compound statement from one macro use is one item. Its parts are walked, in silence, only if it
 * may be left in the middle: then a probe on a rare path inside may spare one before it. */
static void walk_macro_statement(FxWalker *walker, const FxStatement *statement)
{
    FxTrail *trail = &walker->trail;
    FxRange range = range_of(statement);
    bool was_silent = trail->silent;
    trail->silent = true;
    bool is_straight =
        trail->style == FX_STYLE_SPARSE && is_self_contained(trail->unit->text, statement) &&
        !(fx_routines_marks(trail->unit->routines, range) & (FX_MARK_STOP | FX_MARK_CALL)) &&
        !fx_walk_expressions(walker, range);
    trail->silent = was_silent;
    if (is_straight) {
        walk_straight(walker, statement, true, false);
        return;
    }
    double weight = trail->flow.weight;
    FxPoint *point = fx_trail_reach(trail, (FxRange){}, false);
    fx_trail_item(trail, statement->first, point);
    fx_trail_leave(trail, point, weight, trail->here);
    trail->silent = true;
    walk_by_kind(walker, statement);
    trail->silent = was_silent;
}

void fx_walk_plainly(FxWalker *walker, const FxStatement *statement)
{
    if (statement->body && statement->kind != FX_STATEMENT_LABELLED &&
        statement->kind != FX_STATEMENT_FUNCTION &&
        comes_from_one_use(walker->trail.unit->text, statement))
        walk_macro_statement(walker, statement);
    else
        walk_by_kind(walker, statement);
}

void fx_walk_statement(FxWalker *walker, const FxStatement *statement)
{
    FxOpenmp demand = {FX_OPENMP_NONE, 0};
    if (walker->trail.style == FX_STYLE_PARALLEL)
        demand = fx_openmp_before(walker->trail.unit->text, statement->first);
    if (demand.kind == FX_OPENMP_NONE)
        fx_walk_plainly(walker, statement);
    else
        fx_walk_parallel(walker, statement, demand);
}

static FxFrame *walk_function(const FxUnit *unit, const FxRoutine *routine, guint32 name,
                              const FxStatement *body)
{
    g_autoptr(GHashTable) labels = fx_labels_new(unit->text, body);
    FxFrame *frame = fx_sites_add_frame(unit->sites, routine->style == FX_STYLE_PARALLEL);
    FxWalker walker = {.trail = {.unit = unit, .style = routine->style, .frame = frame},
                       .labels = labels,
                       .exit = routine->exit};
    FxTrail *trail = &walker.trail;
    FxSite *opening = fx_trail_open(trail, body->first, true);
    opening->opens_frame = true;
    fx_trail_restart(trail, trail->here);
    FxPoint *entry = fx_trail_reach(trail, (FxRange){}, false);
    fx_ledger_function(unit->ledger, name, body->last,
                       routine->style == FX_STYLE_SKIPPED ? nullptr : entry, routine->skipped);
    fx_trail_leave(trail, entry, 1, trail->here);
    trail->silent = fx_text_in_one_use(unit->text, name, body->last);
    fx_walk_statement(&walker, body);
    if (walker.exit)
        fx_graph_arrive(trail->flow, walker.exit);
    fx_trail_close(trail, opening, body->last);
    return frame;
}

FxFrame *fx_walk_routine(const FxUnit *unit, const FxRoutine *routine)
{
    const FxDefinition *definition = routine->definition;
    if (routine->body)
        return walk_function(unit, routine, definition->name, routine->body);
    fx_ledger_function(unit->ledger, definition->name, unit->text->tokens[definition->body].partner,
                       nullptr, routine->skipped);
    return nullptr;
}
