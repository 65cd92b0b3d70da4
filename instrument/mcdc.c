/* Counts the values of each condition, and how often each value decided the outcome unmasked.
 *
 * In `a && b`, a false `b` masks `a`; in `a || b`, a true one does. So when a chain runs to its end
 * without being cut short, all its operands share in the result, and otherwise only the last does.
 *
 * Most of that follows from plain counts. `a && b && c` gets a probe where it ends:
 *
 *     (a || (P1, 0)) && (b || (P2, 0)) && ((c && (P4, 1)) || (P3, 0))
 *
 * Each false value decided as often as it was seen, and each true one P4 times. In an `if` or a
 * loop, P1 and P4 follow from the counts of its branches. Only a chain that is cut short without
 * ending the decision must remember where, until it is known to have mattered:
 *
 *     ((s = 0, 1) && a || (s = 1, 1) && b) && c && (s == 0 && (P5, 0), s == 1 && (P6, 0), 1)
 *
 * Text, counters and run time are all linear in the number of conditions. */
#include "instrument/mcdc.h"

#include "instrument/decision.h"

typedef struct {
    const FxUnit *unit;
    FxFrame *frame;
    bool is_plain; /* every value of every condition has its own probe */
    guint32 state_count;
    GString *declarations;
} Counter;

/* Adds to `code`, which is a list of expressions that each end in a comma. */
static FxPoint *add_probe(const Counter *counter, GString *code)
{
    FxValue number = 0;
    FxPoint *point = fx_graph_counted_point(counter->unit->graph, &number);
    fx_probes_expression(counter->unit->probes, number, counter->frame->alone, code);
    g_string_append(code, ", ");
    counter->frame->uses_base = true;
    return point;
}

static GString *code_of(FxLogic *logic, bool value)
{
    if (!logic->code[value])
        logic->code[value] = g_string_new(nullptr);
    return logic->code[value];
}

static void count_values(const Counter *counter, FxLogic *logic, FxPoint *const known[2]);

/* Last operand first, since each is run as often as the one before it let the chain go on. If it is
 * known how often the chain was cut short, the first operand did so whenever no other did. */
static void count_chain(const Counter *counter, FxLogic *chain, FxPoint *const known[2])
{
    FxGraph *graph = counter->unit->graph;
    bool cuts = chain->value;
    FxPoint *next[2] = {nullptr, nullptr};
    FxPoint *cut_short = nullptr;
    next[!cuts] = known[!cuts];
    for (FxLogic *operand = chain->last_operand; operand; operand = operand->previous) {
        if (known[cuts] && !operand->previous)
            next[cuts] = fx_graph_difference(graph, known[cuts], cut_short);
        count_values(counter, operand, next);
        if (!operand->next)
            chain->count[!cuts] = operand->count[!cuts];
        cut_short = fx_graph_sum(graph, cut_short, operand->count[cuts]);
        next[!cuts] = operand->may_stop || counter->is_plain
                          ? nullptr
                          : fx_graph_sum(graph, operand->count[0], operand->count[1]);
    }
    chain->count[cuts] = known[cuts] ? known[cuts] : cut_short;
}

/* Sets how often a logic has each value. `known` is that count if later probes give it. Where it is
 * Null, the count becomes a sum of new probes. */
static void count_values(const Counter *counter, FxLogic *logic, FxPoint *const known[2])
{
    if (logic->kind == FX_LOGIC_CONDITION) {
        for (int value = 0; value < 2; value++)
            logic->count[value] =
                known[value] ? known[value] : add_probe(counter, code_of(logic, value));
    } else if (logic->kind == FX_LOGIC_NOT) {
        count_values(counter, logic->operands, (FxPoint *[]){known[1], known[0]});
        logic->count[0] = logic->operands->count[1];
        logic->count[1] = logic->operands->count[0];
    } else {
        count_chain(counter, logic, known);
    }
}

/* A logic had `value`, unmasked, as often as `point` tells, and `code` runs each of those times. */
static void share_credit(Counter *counter, FxLogic *logic, bool value, FxPoint *point,
                         GString *code)
{
    logic->decided[value] = point;
    bool was_cut_short = logic->kind == FX_LOGIC_CHAIN && value == logic->value;
    if (was_cut_short) {
        logic->state = ++counter->state_count;
        g_string_append_printf(counter->declarations, "unsigned __fxs%u = 0;", logic->state);
    }
    guint32 index = 0;
    for (FxLogic *operand = logic->operands; operand; operand = operand->next) {
        if (was_cut_short) {
            g_string_append_printf(code, "__fxs%u == %u && (", logic->state, index++);
            share_credit(counter, operand, value, add_probe(counter, code), code);
            g_string_append(code, "0), ");
        } else {
            share_credit(counter, operand, value != (logic->kind == FX_LOGIC_NOT), point, code);
        }
    }
}

/* A logic with `value` ends the decision, so nothing can mask it. */
static void credit_ending(Counter *counter, FxLogic *logic, bool value)
{
    logic->decided[value] = logic->count[value];
    for (FxLogic *operand = logic->operands; operand; operand = operand->next) {
        if (logic->kind == FX_LOGIC_NOT)
            credit_ending(counter, operand, !value);
        else if (value == logic->value || !operand->next)
            credit_ending(counter, operand, value);
        else
            share_credit(counter, operand, value, logic->count[value],
                         code_of(logic->last_operand, value));
    }
}

static bool has_code(const FxLogic *logic, bool value)
{
    return logic->code[value] && logic->code[value]->len;
}

/* The condition `n += a && b` ends at the same token as a decision and a check inside it. */
static FxLayer closing_layer(const FxNode *node)
{
    bool assigns = clang_getCursorBinaryOperatorKind(node->cursor) >= CXBinaryOperator_Assign;
    return assigns ? FX_LAYER_ASSIGNMENT : FX_LAYER_CONDITION;
}

/* Inserts the text on each side of a logic and its parts, and lists its conditions and shape. */
static void write_logic(const Counter *counter, FxLogic *logic, const char *prefix, GArray *terms,
                        GString *shape)
{
    g_autoptr(GString) opening = g_string_new(prefix);
    g_autoptr(GString) closing = g_string_new(nullptr);
    for (int value = 0; value < 2; value++) {
        if (has_code(logic, value)) {
            g_string_append(opening, "((");
            g_string_append_printf(closing, ") %s (%s%d))", value ? "&&" : "||",
                                   logic->code[value]->str, value);
        }
        if (logic->code[value])
            g_string_free(logic->code[value], true);
    }
    g_string_append(closing, *prefix ? "))" : "");
    if (opening->len)
        fx_edits_before(counter->unit->edits, FX_LAYER_CONDITION, logic->node->first, "%s",
                        opening->str);
    guint32 index = 0;
    for (FxLogic *operand = logic->operands; operand; operand = operand->next, index++) {
        g_autofree char *noting =
            logic->state ? g_strdup_printf("((__fxs%u = %u, 1) && (", logic->state, index)
                         : nullptr;
        write_logic(counter, operand, noting ? noting : "", terms, shape);
        if (logic->kind == FX_LOGIC_NOT || index)
            g_string_append_c(shape, logic->kind == FX_LOGIC_NOT ? '!' : logic->value ? '|' : '&');
    }
    if (closing->len)
        fx_edits_after(counter->unit->edits, closing_layer(logic->node), logic->node->last, "%s",
                       closing->str);
    if (logic->kind != FX_LOGIC_CONDITION)
        return;
    FxTerm term = {logic->node->first,
                   logic->node->last,
                   {logic->count[0], logic->count[1]},
                   {logic->decided[0], logic->decided[1]}};
    g_array_append_val(terms, term);
    g_string_append_c(shape, 'c');
}

static void instrument_decision(Counter *counter, FxLogic *decision)
{
    g_string_truncate(counter->declarations, 0);
    FxPoint *const *known =
        (FxPoint **)g_hash_table_lookup(counter->unit->routines->outcomes, decision->node);
    count_values(counter, decision, known ? known : (FxPoint *[]){nullptr, nullptr});
    credit_ending(counter, decision, false);
    credit_ending(counter, decision, true);

    FxEdits *edits = counter->unit->edits;
    const char *declarations = counter->declarations->str;
    /* Threads and nested functions would share variables that the function declared. */
    bool wraps = counter->is_plain && *declarations;
    if (wraps)
        fx_edits_before(edits, FX_LAYER_CONDITION, decision->node->first, "__extension__({ %s",
                        declarations);
    else
        g_string_append(counter->frame->declarations, declarations);
    g_autoptr(GArray) terms = g_array_new(false, false, sizeof(FxTerm));
    g_autoptr(GString) shape = g_string_new(nullptr);
    write_logic(counter, decision, "", terms, shape);
    if (wraps)
        fx_edits_after(edits, closing_layer(decision->node), decision->node->last, "; })");
    fx_ledger_decision(counter->unit->ledger, g_array_index(terms, FxTerm, 0).first, shape->str,
                       (const FxTerm *)terms->data, terms->len);
}

void fx_mcdc_instrument(const FxUnit *unit, const FxRoutine *routine)
{
    const FxDefinition *definition = routine->definition;
    if (!definition->node || definition->error)
        fx_text_warn(unit->text, definition->name, "fxcc may miss conditions in '%s': %s",
                     fx_text_spelling(unit->text, definition->name),
                     definition->error ? definition->error : "libclang cannot parse it");
    if (!definition->node)
        return;
    FxArena arena = {};
    g_autoptr(GPtrArray) decisions = fx_decisions_find(unit->routines, definition->node, &arena);
    g_autoptr(GString) declarations = g_string_new(nullptr);
    Counter counter = {unit, routine->frame, routine->style >= FX_STYLE_PLAIN, 0, declarations};
    for (guint i = 0; i < decisions->len; i++)
        instrument_decision(&counter, decisions->pdata[i]);
    fx_arena_clear(&arena);
}
