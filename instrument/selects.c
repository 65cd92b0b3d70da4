/* Finds the `if` statements that an optimiser may compile without a jump. */
#include "instrument/selects.h"

/* A conditional move runs both arms, so compilers use it only for short ones. */
static constexpr guint MAX_ASSIGNMENTS = 2;

/* One that can live in a general register. */
static bool is_local_integer(FxNode *node)
{
    node = fx_node_bare(node);
    CXCursor variable = clang_getCursorReferenced(node->cursor);
    CXType type = clang_getCanonicalType(clang_getCursorType(node->cursor));
    return node->cursor.kind == CXCursor_DeclRefExpr &&
           clang_Cursor_hasVarDeclGlobalStorage(variable) == 0 &&
           !clang_isVolatileQualifiedType(type) &&
           ((type.kind >= CXType_Bool && type.kind <= CXType_LongLong) ||
            type.kind == CXType_Enum || type.kind == CXType_Pointer);
}

static bool is_assignment(const FxNode *node)
{
    enum CXBinaryOperatorKind binary = clang_getCursorBinaryOperatorKind(node->cursor);
    enum CXUnaryOperatorKind unary = clang_getCursorUnaryOperatorKind(node->cursor);
    return (binary >= CXBinaryOperator_Assign && binary <= CXBinaryOperator_OrAssign) ||
           (unary >= CXUnaryOperator_PostInc && unary <= CXUnaryOperator_PreDec);
}

static bool has_no_choice(const FxText *text, FxRange range)
{
    for (guint32 at = range.first; at < range.end; at++) {
        FxSymbol symbol = text->tokens[at].symbol;
        if (symbol == FX_AND || symbol == FX_OR || symbol == '?' || symbol == '{')
            return false;
    }
    return true;
}

/* Whether nothing outside the function could tell that a statement has run. */
static bool sets_only_locals(const FxRoutines *routines, const FxStatement *statement)
{
    FxRange range = {statement->first, statement->last};
    const FxNode *root = fx_routines_expression(routines, range);
    if (!root || fx_routines_marks(routines, range) ||
        !has_no_choice(routines->syntax->text, range))
        return false;
    for (const FxNode *node = root; node; node = fx_node_following(node, root))
        if (node->cursor.kind == CXCursor_CallExpr ||
            (is_assignment(node) && !is_local_integer(node->child)))
            return false;
    return true;
}

static const FxStatement *first_in(const FxStatement *arm)
{
    return arm->kind == FX_STATEMENT_BLOCK ? arm->body : arm;
}

static bool is_short(const FxRoutines *routines, const FxStatement *arm)
{
    guint count = 0;
    for (const FxStatement *at = first_in(arm); at; at = at->next)
        if (++count > MAX_ASSIGNMENTS || at->kind != FX_STATEMENT_SIMPLE ||
            !sets_only_locals(routines, at))
            return false;
    return count > 0;
}

/* Whether an arm mends the variable that was compared with a constant: `if (n < 4) n = 4;`.
 * `if (n < 0) n = -n;` is no guard, since either sign may be as common as the other. */
static bool is_guard(const FxText *text, FxNode *condition, const FxStatement *arm)
{
    const FxNode *node = fx_node_bare(condition);
    enum CXBinaryOperatorKind kind = clang_getCursorBinaryOperatorKind(node->cursor);
    const FxToken *assignment = &text->tokens[first_in(arm)->first];
    gint64 limit = 0;
    return kind >= CXBinaryOperator_LT && kind <= CXBinaryOperator_NE &&
           text->tokens[node->first].symbol == assignment[0].symbol &&
           assignment[2].symbol != '-' && fx_node_is_constant(node->child->next, &limit);
}

bool fx_selects_include(const FxRoutines *routines, const FxStatement *statement, bool in_loop)
{
    const FxText *text = routines->syntax->text;
    FxNode *condition = fx_routines_expression(routines, statement->condition);
    if (!condition || !is_short(routines, statement->body) ||
        !has_no_choice(text, statement->condition))
        return false;
    return statement->otherwise ? is_short(routines, statement->otherwise)
                                : in_loop && !is_guard(text, condition, statement->body);
}

bool fx_selects_own_input(const FxText *text, const FxStatement *statement)
{
    guint32 name = first_in(statement->body)->first;
    FxSymbol variable = text->tokens[name].symbol;
    if (!statement->otherwise || !fx_text_is_identifier(text, name) ||
        text->tokens[first_in(statement->otherwise)->first].symbol != variable)
        return false;
    for (guint32 at = statement->condition.first; at < statement->condition.end; at++)
        if (text->tokens[at].symbol == variable)
            return true;
    return false;
}
