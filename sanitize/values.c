/* Works out which values each integer phrase can have, in one walk. The sources are types,
 * constants, operators, variables that are set only once, and the conditions that guard a stretch
 * of code:
 *
 *     for (int i = 0; i < 8; i++)     i is 0 to 7 in the body and in the step,
 *         sum += a[i] & 15;           and the operand is 0 to 15
 *
 * A condition says something about a variable only where the text shows no write to it and no label
 * lets a jump in. */
#include "sanitize/values.h"

/* How deep a condition is searched for comparisons, which keeps long chains of && linear. */
static constexpr int CONDITION_DEPTH = 4;

typedef struct {
    FxVariable *variable;
    FxInterval range;
} Saved;

typedef struct {
    const FxToken *tokens;
    bool exact_sizes;
    GArray *saved; /* Saved: what to put back when an assumption ends */
} Walk;

/* The code for which a condition is assumed. */
typedef struct {
    const FxPhrase *condition;
    const FxPhrase *code;
} Stretch;

static void bound(Walk *walk, FxPhrase *phrase);

static void narrow(Walk *walk, FxVariable *variable, FxInterval range)
{
    Saved old = {variable, variable->range};
    range = (FxInterval){MAX(range.low, old.range.low), MIN(range.high, old.range.high)};
    if (range.low <= range.high) {
        g_array_append_val(walk->saved, old);
        variable->range = range;
    }
}

static void restore(Walk *walk, guint count)
{
    for (guint i = walk->saved->len; i > count; i--) {
        const Saved *old = &g_array_index(walk->saved, Saved, i - 1);
        old->variable->range = old->range;
    }
    g_array_set_size(walk->saved, count);
}

static FxVariable *tracked_integer(const FxPhrase *phrase)
{
    phrase = fx_phrase_bare(phrase);
    bool is_tracked = phrase->variable && phrase->variable->is_tracked;
    return is_tracked && phrase->integer.bits > 0 && phrase->integer.bits <= 64 ? phrase->variable
                                                                                : nullptr;
}

static bool is_written_in(const FxVariable *variable, const FxPhrase *phrase)
{
    return fx_variable_count_writes(variable, phrase->first, phrase->last) > 0;
}

/* Assumes `side op limit`. */
static void assume_comparison(Walk *walk, Stretch stretch, const FxPhrase *side, FxOperator op,
                              FxInterval limit)
{
    FxVariable *variable = tracked_integer(side);
    if (!variable || !side->integer.bits || side->integer.bits > 64 ||
        !fx_interval_fits(variable->range, side->integer) ||
        is_written_in(variable, stretch.condition) || is_written_in(variable, stretch.code))
        return;
    FxInterval range = variable->range;
    if (op == FX_OPERATOR_LESS || op == FX_OPERATOR_LESS_OR_EQUAL)
        range.high = limit.high - (op == FX_OPERATOR_LESS);
    else if (op == FX_OPERATOR_GREATER || op == FX_OPERATOR_GREATER_OR_EQUAL)
        range.low = limit.low + (op == FX_OPERATOR_GREATER);
    else if (op == FX_OPERATOR_EQUAL)
        range = limit;
    else if (fx_interval_is_exact(limit))
        range = (FxInterval){range.low + (range.low == limit.low),
                             range.high - (range.high == limit.low)};
    narrow(walk, variable, range);
}

static const struct {
    FxOperator negated;
    FxOperator mirrored;
} comparisons[] = {
    [FX_OPERATOR_LESS] = {FX_OPERATOR_GREATER_OR_EQUAL, FX_OPERATOR_GREATER},
    [FX_OPERATOR_LESS_OR_EQUAL] = {FX_OPERATOR_GREATER, FX_OPERATOR_GREATER_OR_EQUAL},
    [FX_OPERATOR_GREATER] = {FX_OPERATOR_LESS_OR_EQUAL, FX_OPERATOR_LESS},
    [FX_OPERATOR_GREATER_OR_EQUAL] = {FX_OPERATOR_LESS, FX_OPERATOR_LESS_OR_EQUAL},
    [FX_OPERATOR_EQUAL] = {FX_OPERATOR_UNEQUAL, FX_OPERATOR_EQUAL},
    [FX_OPERATOR_UNEQUAL] = {FX_OPERATOR_EQUAL, FX_OPERATOR_UNEQUAL},
};

static void assume_part(Walk *walk, Stretch stretch, const FxPhrase *part, bool truth, int depth)
{
    part = fx_phrase_unwrap(part);
    const FxPhrase *left = part->child;
    if (depth > CONDITION_DEPTH)
        return;
    if (part->kind == FX_PHRASE_NOT) {
        assume_part(walk, stretch, left, !truth, depth + 1);
    } else if (part->kind == (truth ? FX_PHRASE_LOGICAL_AND : FX_PHRASE_LOGICAL_OR)) {
        assume_part(walk, stretch, left, truth, depth + 1);
        assume_part(walk, stretch, left->next, truth, depth + 1);
    } else if (part->op >= FX_OPERATOR_LESS) {
        FxOperator op = truth ? part->op : comparisons[part->op].negated;
        assume_comparison(walk, stretch, left, op, left->next->range);
        assume_comparison(walk, stretch, left->next, comparisons[op].mirrored, left->range);
    }
}

static void assume(Walk *walk, const FxPhrase *condition, bool truth, const FxPhrase *code)
{
    if (code->entered_from >= code->first)
        assume_part(walk, (Stretch){condition, code}, condition, truth, 0);
}

/* `first` runs when the condition is `truth`, and the phrase after it, if any, when it is not. */
static void bound_choice(Walk *walk, FxPhrase *condition, bool truth)
{
    bound(walk, condition);
    for (FxPhrase *arm = condition->next; arm; arm = arm->next, truth = !truth) {
        guint mark = walk->saved->len;
        assume(walk, condition, truth, arm);
        bound(walk, arm);
        restore(walk, mark);
    }
}

/* The value that the first clause of a `for` leaves in a variable, or null. */
static const FxPhrase *starting_value(const FxPhrase *start, const FxVariable *variable)
{
    guint writes = fx_variable_count_writes(variable, start->first, start->last);
    if (start->kind == FX_PHRASE_ASSIGNMENT)
        return writes == 1 && tracked_integer(start->child) == variable ? start->child->next
                                                                        : nullptr;
    if (start->kind == FX_PHRASE_DECLARATOR)
        return start->variable == variable ? start->child : nullptr;
    bool is_declaration = start->node->cursor.kind == CXCursor_DeclStmt;
    if (is_declaration ? writes > 0 : start->kind != FX_PHRASE_COMMA || writes > 1)
        return nullptr;
    const FxPhrase *value = nullptr;
    for (const FxPhrase *part = start->child; part && !value; part = part->next)
        value = starting_value(part, variable);
    return value;
}

typedef struct {
    FxPhrase *start, *condition, *step, *body;
} Loop;

static Loop loop_of(const Walk *walk, const FxPhrase *phrase)
{
    Loop loop = {};
    guint32 closing = walk->tokens[phrase->first + 1].partner;
    for (FxPhrase *part = phrase->child; part; part = part->next) {
        if (part->first > closing)
            loop.body = part;
        else if (part->first == phrase->first + 2)
            loop.start = part;
        else if (part->last + 1 == closing)
            loop.step = part;
        else
            loop.condition = part;
    }
    g_assert(loop.body);
    return loop;
}

/* The update by which a loop's step moves a variable that nothing else in the loop writes. */
static FxPhrase *counter_update(const Loop *loop, FxPhrase *step)
{
    while (step->kind == FX_PHRASE_COMMA)
        step = step->child;
    if (step->kind != FX_PHRASE_UPDATE || step->op > FX_OPERATOR_SUBTRACT)
        return nullptr;
    const FxVariable *variable = tracked_integer(step->child);
    const FxPhrase *stride = step->child->next;
    if (!variable || (stride && !stride->integer.bits) ||
        fx_variable_count_writes(variable, loop->condition->first, loop->body->last) != 1)
        return nullptr;
    return step;
}

/* A counter stays on one side of its start, provided that the condition keeps it from wrapping. */
static void assume_counting(Walk *walk, const Loop *loop, const FxPhrase *update)
{
    FxVariable *variable = tracked_integer(update->child);
    const FxPhrase *start = loop->start ? starting_value(loop->start, variable) : nullptr;
    FxInterval stride = update->child->next ? update->child->next->range : fx_interval_exactly(1);
    if (!start || stride.low < 0 || loop->body->entered_from < loop->body->first)
        return;
    guint mark = walk->saved->len;
    FxInterval range = variable->range;
    if (update->op == FX_OPERATOR_ADD)
        range.low = start->range.low;
    else
        range.high = start->range.high;
    narrow(walk, variable, range);
    assume(walk, loop->condition, true, loop->body);
    if (!fx_interval_fits(fx_interval_apply(update->op, variable->range, stride), update->integer))
        restore(walk, mark);
}

static void bound_for(Walk *walk, FxPhrase *phrase)
{
    Loop loop = loop_of(walk, phrase);
    for (FxPhrase *part = phrase->child; part && part != loop.body; part = part->next)
        bound(walk, part);
    guint mark = walk->saved->len;
    FxPhrase *update = loop.condition && loop.step ? counter_update(&loop, loop.step) : nullptr;
    if (update)
        assume_counting(walk, &loop, update);
    if (loop.condition)
        assume(walk, loop.condition, true, loop.body);
    if (update)
        update->child->range = tracked_integer(update->child)->range;
    bound(walk, loop.body);
    restore(walk, mark);
}

static FxInterval evaluate(const FxPhrase *phrase, FxInterval otherwise)
{
    CXEvalResult result =
        phrase->integer.bits <= 64 ? clang_Cursor_Evaluate(phrase->node->cursor) : nullptr;
    if (!result)
        return otherwise;
    if (clang_EvalResult_getKind(result) == CXEval_Int)
        otherwise = fx_interval_exactly(clang_EvalResult_isUnsignedInt(result)
                                            ? (FxNumber)clang_EvalResult_getAsUnsigned(result)
                                            : (FxNumber)clang_EvalResult_getAsLongLong(result));
    clang_EvalResult_dispose(result);
    return otherwise;
}

bool fx_values_floating_constant(const FxPhrase *phrase, double *value)
{
    CXEvalResult result =
        phrase->is_constant ? clang_Cursor_Evaluate(phrase->node->cursor) : nullptr;
    if (!result)
        return false;
    bool is_floating = clang_EvalResult_getKind(result) == CXEval_Float;
    if (is_floating)
        *value = clang_EvalResult_getAsDouble(result);
    clang_EvalResult_dispose(result);
    return is_floating;
}

bool fx_values_floating_fits(double value, FxInteger type)
{
    return value > -1e30 && value < 1e30 &&
           fx_interval_fits(fx_interval_exactly((FxNumber)value), type);
}

static FxInterval leaf_range(const Walk *walk, const FxPhrase *phrase, FxInterval any)
{
    if (phrase->variable)
        return phrase->variable->range;
    enum CXCursorKind kind = phrase->node->cursor.kind;
    bool is_literal = kind == CXCursor_IntegerLiteral || kind == CXCursor_CharacterLiteral;
    /* The answer of a builtin such as __builtin_constant_p is the compiler's own. */
    bool is_fixed = kind != CXCursor_CallExpr &&
                    (phrase->is_constant || (clang_isConstQualifiedType(phrase->type) &&
                                             !clang_isVolatileQualifiedType(phrase->type)));
    return is_literal || (is_fixed && walk->exact_sizes) ? evaluate(phrase, any) : any;
}

static FxInterval converted_range(const Walk *walk, const FxPhrase *phrase, FxInterval any)
{
    double value;
    if (phrase->child->integer.bits)
        return phrase->child->range;
    if (walk->exact_sizes && fx_phrase_is_floating(phrase->child) &&
        fx_values_floating_constant(phrase->child, &value) &&
        fx_values_floating_fits(value, phrase->integer))
        return evaluate(phrase, any);
    return any;
}

static FxInterval binary_range(const FxPhrase *phrase, FxInterval any)
{
    const FxPhrase *left = phrase->child;
    FxInterval right = left->next->range;
    if (phrase->op >= FX_OPERATOR_LESS)
        return (FxInterval){0, 1};
    if (!left->integer.bits || phrase->is_odd)
        return any;
    bool is_shift = phrase->op == FX_OPERATOR_SHIFT_LEFT || phrase->op == FX_OPERATOR_SHIFT_RIGHT;
    if (is_shift && !fx_interval_is_within(right, 0, phrase->integer.bits - 1))
        right = (FxInterval){0, phrase->integer.bits};
    return fx_interval_apply(phrase->op, left->range, right);
}

/* The values before they are wrapped to the phrase's type. */
static FxInterval own_range(const Walk *walk, const FxPhrase *phrase)
{
    FxInterval any = fx_interval_of_type(phrase->integer);
    const FxPhrase *operand = phrase->child;
    if (!operand)
        return phrase->kind == FX_PHRASE_LEAF ? leaf_range(walk, phrase, any) : any;
    switch (phrase->kind) {
    case FX_PHRASE_PARENTHESES:
    case FX_PHRASE_PLUS:
        return operand->range;
    case FX_PHRASE_CONVERSION:
    case FX_PHRASE_CAST:
        return converted_range(walk, phrase, any);
    case FX_PHRASE_BINARY:
        return binary_range(phrase, any);
    case FX_PHRASE_NEGATION:
        return fx_interval_apply(FX_OPERATOR_SUBTRACT, fx_interval_exactly(0), operand->range);
    case FX_PHRASE_COMPLEMENT:
        return fx_interval_apply(FX_OPERATOR_SUBTRACT, fx_interval_exactly(-1), operand->range);
    case FX_PHRASE_NOT:
    case FX_PHRASE_LOGICAL_AND:
    case FX_PHRASE_LOGICAL_OR:
        return (FxInterval){0, 1};
    case FX_PHRASE_COMMA:
        return operand->next->range;
    case FX_PHRASE_ASSIGNMENT:
        return fx_phrase_unwrap(operand)->bit_field ? operand->range : operand->next->range;
    case FX_PHRASE_CONDITIONAL:
        return fx_interval_union(operand->next->range, operand->next->next->range);
    default:
        return phrase->bit_field ? fx_interval_of_bits(phrase->bit_field, phrase->integer.is_signed)
                                 : any;
    }
}

static void remember_only_value(FxPhrase *declarator)
{
    FxVariable *variable = declarator->variable;
    const FxPhrase *value = declarator->child;
    if (!variable || !variable->is_tracked || variable->writes->len || !value || value->next ||
        value->kind == FX_PHRASE_LENGTH)
        return;
    variable->only_value = value;
    if (value->integer.bits)
        variable->range = fx_interval_convert(value->range, declarator->integer);
}

static void bound(Walk *walk, FxPhrase *phrase)
{
    switch (phrase->kind) {
    case FX_PHRASE_IF:
    case FX_PHRASE_WHILE:
    case FX_PHRASE_CONDITIONAL:
    case FX_PHRASE_LOGICAL_AND:
    case FX_PHRASE_LOGICAL_OR:
        bound_choice(walk, phrase->child, phrase->kind != FX_PHRASE_LOGICAL_OR);
        break;
    case FX_PHRASE_FOR:
        bound_for(walk, phrase);
        break;
    default:
        for (FxPhrase *child = phrase->child; child; child = child->next)
            bound(walk, child);
    }
    if (phrase->kind == FX_PHRASE_DECLARATOR)
        remember_only_value(phrase);
    phrase->range = phrase->integer.bits
                        ? fx_interval_convert(own_range(walk, phrase), phrase->integer)
                        : fx_interval_of_type(phrase->integer);
}

void fx_values_bound(const FxText *text, FxPhrase *body, bool exact_sizes)
{
    g_autoptr(GArray) saved = g_array_new(false, false, sizeof(Saved));
    Walk walk = {text->tokens, exact_sizes, saved};
    bound(&walk, body);
}
