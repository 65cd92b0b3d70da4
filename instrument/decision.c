/* Finds the decisions of a function. */
#include "instrument/decision.h"

#include "instrument/builtins.h"

typedef struct {
    const FxRoutines *routines;
    FxArena *arena;
    GPtrArray *decisions;
} Finder;

static void search(Finder *finder, FxNode *node);

static bool in_one_use(const Finder *finder, const FxNode *node)
{
    return fx_text_in_one_use(finder->routines->syntax->text, node->first, node->last);
}

static bool is_vector(const FxNode *node)
{
    enum CXTypeKind kind = clang_getCanonicalType(clang_getCursorType(node->cursor)).kind;
    return kind == CXType_Vector || kind == CXType_ExtVector;
}

static bool is_chain(const Finder *finder, const FxNode *node)
{
    if (node->cursor.kind != CXCursor_BinaryOperator || in_one_use(finder, node))
        return false;
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(node->cursor);
    return (kind == CXBinaryOperator_LAnd || kind == CXBinaryOperator_LOr) && !is_vector(node);
}

static bool is_negation(const FxNode *node)
{
    return node->cursor.kind == CXCursor_UnaryOperator && node->child &&
           clang_getCursorUnaryOperatorKind(node->cursor) == CXUnaryOperator_LNot;
}

/* Whether a node is a chain under any number of `!`. A plain `!x` is one condition. */
static bool has_chain(const Finder *finder, FxNode *node)
{
    for (node = fx_node_bare(node); is_negation(node);)
        node = fx_node_bare(node->child);
    return is_chain(finder, node);
}

static FxLogic *new_logic(Finder *finder, FxLogicKind kind, FxNode *node, bool value)
{
    FxLogic *logic = fx_arena_take(finder->arena, sizeof *logic);
    *logic = (FxLogic){.kind = kind, .node = node, .value = value};
    return logic;
}

static void add_operand(FxLogic *logic, FxLogic *operand)
{
    operand->previous = logic->last_operand;
    *(logic->last_operand ? &logic->last_operand->next : &logic->operands) = operand;
    logic->last_operand = operand;
    logic->may_stop |= operand->may_stop;
}

static FxLogic *read_condition(Finder *finder, FxNode *node)
{
    gint64 value = 0;
    if (fx_node_is_constant(node, &value))
        return new_logic(finder, FX_LOGIC_CONSTANT, node, value != 0);
    FxLogic *condition = new_logic(finder, FX_LOGIC_CONDITION, node, false);
    condition->may_stop =
        (fx_routines_marks(finder->routines, (FxRange){node->first, node->last + 1}) &
         FX_MARK_STOP) != 0;
    return condition;
}

static FxLogic *read_logic(Finder *finder, FxNode *expression);

/* `x && 1` is `x`. `x && 0` is a constant, in which `x` decides nothing. */
static FxLogic *read_chain(Finder *finder, FxNode *node)
{
    bool cuts_short = clang_getCursorBinaryOperatorKind(node->cursor) == CXBinaryOperator_LOr;
    FxLogic *sides[] = {read_logic(finder, node->child), read_logic(finder, node->child->next)};
    for (int side = 0; side < 2; side++)
        if (sides[side]->kind == FX_LOGIC_CONSTANT)
            return sides[side]->value == cuts_short ? sides[side] : sides[!side];
    FxLogic *chain = sides[0];
    if (chain->kind != FX_LOGIC_CHAIN || chain->value != cuts_short) {
        chain = new_logic(finder, FX_LOGIC_CHAIN, node, cuts_short);
        add_operand(chain, sides[0]);
    }
    chain->node = node;
    add_operand(chain, sides[1]);
    return chain;
}

static FxLogic *read_logic(Finder *finder, FxNode *expression)
{
    FxNode *node = fx_node_bare(expression);
    if (!has_chain(finder, node))
        return read_condition(finder, node);
    if (!is_negation(node))
        return read_chain(finder, node);
    FxLogic *operand = read_logic(finder, node->child);
    if (operand->kind == FX_LOGIC_CONSTANT)
        return new_logic(finder, FX_LOGIC_CONSTANT, node, !operand->value);
    FxLogic *negation = new_logic(finder, FX_LOGIC_NOT, node, false);
    add_operand(negation, operand);
    return negation;
}

static void search_conditions(Finder *finder, const FxLogic *logic)
{
    if (logic->kind == FX_LOGIC_CONDITION)
        search(finder, logic->node);
    for (const FxLogic *operand = logic->operands; operand; operand = operand->next)
        search_conditions(finder, operand);
}

static FxLogic *add_decision(Finder *finder, FxNode *node)
{
    FxLogic *logic = read_logic(finder, node);
    if (logic->kind != FX_LOGIC_CONSTANT)
        g_ptr_array_add(finder->decisions, logic);
    search_conditions(finder, logic);
    return logic;
}

static void search_conditional(Finder *finder, FxNode *node)
{
    const FxLogic *logic = add_decision(finder, node->child);
    FxNode *when_true = node->child->next;
    /* The arm that a constant rules out may be in a constant expression all the same. */
    if (logic->kind != FX_LOGIC_CONSTANT || logic->value)
        search(finder, when_true);
    if (logic->kind != FX_LOGIC_CONSTANT || !logic->value)
        search(finder, when_true->next);
}

/* Whether the program runs a node, rather than the compiler. */
static bool is_run(const Finder *finder, const FxNode *node)
{
    const FxNode *parent = node->parent;
    if (finder->routines->marks[node->first] & FX_MARK_FROZEN &&
        clang_isExpression(node->cursor.kind))
        return false;
    switch (parent->cursor.kind) {
    case CXCursor_VarDecl:
        return fx_node_is_initializer(node) &&
               !clang_Cursor_hasVarDeclGlobalStorage(parent->cursor);
    case CXCursor_FunctionDecl:
        return node->cursor.kind == CXCursor_CompoundStmt;
    case CXCursor_CaseStmt:
    case CXCursor_CStyleCastExpr:
    case CXCursor_CompoundLiteralExpr:
        return !node->next;
    case CXCursor_GenericSelectionExpr:
        return node != parent->child;
    case CXCursor_CallExpr:
        return fx_builtins_classify(finder->routines->syntax, parent) != FX_CALL_UNEVALUATED;
    case CXCursor_UnaryExpr:
        return false;
    default:
        return !clang_isDeclaration(parent->cursor.kind);
    }
}

static void search(Finder *finder, FxNode *node)
{
    if (in_one_use(finder, node))
        return;
    if (is_chain(finder, node)) {
        add_decision(finder, node);
    } else if (node->cursor.kind == CXCursor_ConditionalOperator && !is_vector(node->child)) {
        search_conditional(finder, node);
    } else {
        for (FxNode *child = node->child; child; child = child->next)
            if (child->child && is_run(finder, child))
                search(finder, child);
    }
}

void fx_decisions_note_outcomes(FxRoutines *routines, FxRange condition, FxPoint *when_false,
                                FxPoint *when_true)
{
    FxNode *node = fx_routines_expression(routines, condition);
    if (!node || !has_chain(&(Finder){.routines = routines}, node))
        return;
    bool negated = false;
    for (node = fx_node_bare(node); is_negation(node); node = fx_node_bare(node->child))
        negated = !negated;
    FxPoint **counts = fx_arena_take(&routines->arena, sizeof(FxPoint *[2]));
    counts[negated] = when_false;
    counts[!negated] = when_true;
    g_hash_table_insert(routines->outcomes, node, (gpointer)counts);
}

GPtrArray *fx_decisions_find(const FxRoutines *routines, FxNode *root, FxArena *arena)
{
    Finder finder = {routines, arena, g_ptr_array_new()};
    search(&finder, root);
    return finder.decisions;
}
