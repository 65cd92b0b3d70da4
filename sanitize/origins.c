/* Finds the pointer variables that are given an array, an address or an allocation, directly or
 * through other variables and the parameters of static functions. */
#include "sanitize/origins.h"

#include <string.h>

#include "sanitize/variables.h"

/* Callers mostly follow their callees, so each round takes a pointer one call further. */
static constexpr int ROUNDS = 3;

bool fx_origins_have(FxOrigins *origins, CXCursor variable)
{
    return g_hash_table_contains(origins, &variable);
}

/* Any attribute may be alloc_size. */
static bool is_allocation(const FxSyntax *syntax, const FxNode *call)
{
    return strstr(fx_text_spelling(syntax->text, call->first), "alloc") ||
           clang_Cursor_hasAttrs(clang_getCursorReferenced(call->cursor));
}

/* Whether an lvalue is a named object or a literal, or a part of one. */
static bool is_direct(const FxText *text, FxNode *node)
{
    for (;; node = node->child) {
        node = fx_node_bare(node);
        enum CXCursorKind kind = node->cursor.kind;
        if (kind == CXCursor_MemberRefExpr && text->tokens[node->last - 1].symbol != FX_ARROW)
            continue;
        if (kind != CXCursor_ArraySubscriptExpr)
            return kind != CXCursor_MemberRefExpr && kind != CXCursor_UnaryOperator;
    }
}

static bool leads_to_object(const FxSyntax *syntax, FxOrigins *origins, FxNode *node)
{
    node = fx_node_bare(node);
    CXCursor cursor = node->cursor;
    enum CXTypeKind type = clang_getCanonicalType(clang_getCursorType(cursor)).kind;
    bool is_array = type == CXType_ConstantArray || type == CXType_VariableArray;
    if (!is_array && type != CXType_Pointer && type != CXType_IncompleteArray)
        return false;
    switch (cursor.kind) {
    case CXCursor_DeclRefExpr:
        cursor = clang_getCursorReferenced(cursor);
        return (is_array && cursor.kind != CXCursor_ParmDecl) || fx_origins_have(origins, cursor);
    case CXCursor_CallExpr:
        return is_allocation(syntax, node);
    case CXCursor_UnaryOperator:
        return clang_getCursorUnaryOperatorKind(cursor) == CXUnaryOperator_AddrOf &&
               is_direct(syntax->text, node->child);
    case CXCursor_CStyleCastExpr:
    case CXCursor_BinaryOperator:
    case CXCursor_ConditionalOperator:
        for (FxNode *child = node->child; child; child = child->next)
            if (clang_isExpression(child->cursor.kind) && leads_to_object(syntax, origins, child))
                return true;
        return false;
    default:
        return is_array && is_direct(syntax->text, node);
    }
}

static void note_value(const FxSyntax *syntax, FxOrigins *origins, CXCursor variable, FxNode *value)
{
    if (fx_declares_automatic(variable) && !fx_origins_have(origins, variable) &&
        leads_to_object(syntax, origins, value))
        g_hash_table_add(origins, g_memdup2(&variable, sizeof variable));
}

static void note_arguments(const FxSyntax *syntax, FxOrigins *origins, const FxNode *call)
{
    CXCursor callee = clang_getCursorDefinition(clang_getCursorReferenced(call->cursor));
    if (callee.kind != CXCursor_FunctionDecl ||
        clang_getCursorLinkage(callee) != CXLinkage_Internal)
        return;
    unsigned index = 0;
    for (FxNode *argument = call->child->next; argument; argument = argument->next)
        note_value(syntax, origins, clang_Cursor_getArgument(callee, index++), argument);
}

static void note_node(const FxSyntax *syntax, FxOrigins *origins, FxNode *node)
{
    if (node->cursor.kind == CXCursor_CallExpr)
        note_arguments(syntax, origins, node);
    if (fx_node_is_initializer(node))
        note_value(syntax, origins, node->parent->cursor, node);
    if (node->cursor.kind == CXCursor_BinaryOperator &&
        clang_getCursorBinaryOperatorKind(node->cursor) == CXBinaryOperator_Assign)
        note_value(syntax, origins, clang_getCursorReferenced(fx_node_bare(node->child)->cursor),
                   node->child->next);
}

FxOrigins *fx_origins_find(const FxSyntax *syntax)
{
    FxOrigins *origins = g_hash_table_new_full(fx_cursor_hash, fx_cursor_equal, g_free, nullptr);
    for (int round = 0; round < ROUNDS && syntax->target->optimised; round++) {
        for (guint i = 0; i < syntax->definitions->len; i++) {
            const FxDefinition *function = &g_array_index(syntax->definitions, FxDefinition, i);
            FxNode *root = function->error ? nullptr : function->node;
            for (FxNode *node = root ? root->child : nullptr; node;
                 node = fx_node_following(node, root))
                note_node(syntax, origins, node);
        }
    }
    return origins;
}
