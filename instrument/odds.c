/* Guesses how often a condition is true, after the habits of C programs. */
#include "instrument/odds.h"

#include "instrument/builtins.h"

/* A little under a half, since a probe in the `if` arm needs no added `else`. */
static const double unknown = 0.45;

static double odds_of_call(const FxSyntax *syntax, const FxNode *call)
{
    gint64 expected = 0;
    const FxNode *argument = call->child->next;
    if (argument && argument->next && fx_builtins_classify(syntax, call) == FX_CALL_PASSES_ON &&
        fx_node_is_constant(argument->next, &expected))
        return expected ? 0.98 : 0.02;
    return unknown;
}

static double odds_of_expression(const FxSyntax *syntax, FxNode *expression)
{
    FxNode *node = fx_node_bare(expression);
    if (node->cursor.kind == CXCursor_CallExpr && node->child)
        return odds_of_call(syntax, node);
    if (node->cursor.kind == CXCursor_UnaryOperator && node->child &&
        clang_getCursorUnaryOperatorKind(node->cursor) == CXUnaryOperator_LNot)
        return 1 - odds_of_expression(syntax, node->child);
    if (node->cursor.kind != CXCursor_BinaryOperator)
        return clang_getCanonicalType(clang_getCursorType(node->cursor)).kind == CXType_Pointer
                   ? 0.7
                   : 0.5;
    FxNode *left = node->child;
    FxNode *right = left->next;
    bool against_zero = syntax->text->tokens[right->first].symbol == '0';
    switch (clang_getCursorBinaryOperatorKind(node->cursor)) {
    case CXBinaryOperator_LAnd:
        return odds_of_expression(syntax, left) * odds_of_expression(syntax, right);
    case CXBinaryOperator_LOr:
        return 1 - (1 - odds_of_expression(syntax, left)) * (1 - odds_of_expression(syntax, right));
    case CXBinaryOperator_EQ:
        return 0.35;
    case CXBinaryOperator_NE:
        return 0.65;
    case CXBinaryOperator_LT:
    case CXBinaryOperator_LE:
        return against_zero ? 0.25 : unknown;
    case CXBinaryOperator_GT:
    case CXBinaryOperator_GE:
        return against_zero ? 0.65 : unknown;
    default:
        return unknown;
    }
}

/* The chance that an arm is taken, judged by how it ends. */
static double odds_of_arm(const FxRoutines *routines, const FxStatement *arm)
{
    if (!arm)
        return 0.5;
    while (arm->kind == FX_STATEMENT_BLOCK && arm->body)
        for (arm = arm->body; arm->next;)
            arm = arm->next;
    if (arm->kind == FX_STATEMENT_JUMP || arm->kind == FX_STATEMENT_RETURN)
        return 0.3;
    guint marks = arm->kind == FX_STATEMENT_SIMPLE ? routines->marks[arm->last - 1] : 0;
    return marks & FX_MARK_NEVER_RETURNS ? 0.001 : marks & FX_MARK_STOP ? 0.4 : 0.5;
}

/* The chance after two independent pieces of evidence. */
static double combine(double one, double other)
{
    return one * other / (one * other + (1 - one) * (1 - other));
}

double fx_odds_of_if(const FxRoutines *routines, const FxStatement *statement)
{
    FxNode *condition = fx_routines_expression(routines, statement->condition);
    double odds = condition ? odds_of_expression(routines->syntax, condition) : unknown;
    odds = combine(CLAMP(odds, 0.01, 0.99), odds_of_arm(routines, statement->body));
    return combine(odds, 1 - odds_of_arm(routines, statement->otherwise));
}
