/* A function's automatic variables, and where each is written. */
#include "sanitize/variables.h"

guint fx_cursor_hash(gconstpointer cursor)
{
    return clang_hashCursor(*(const CXCursor *)cursor);
}

gboolean fx_cursor_equal(gconstpointer a, gconstpointer b)
{
    return clang_equalCursors(*(const CXCursor *)a, *(const CXCursor *)b) != 0;
}

static void free_variable(gpointer data)
{
    FxVariable *variable = data;
    g_array_unref(variable->writes);
    g_free(variable);
}

bool fx_declares_automatic(CXCursor cursor)
{
    return (cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_ParmDecl) &&
           clang_Cursor_hasVarDeclGlobalStorage(cursor) == 0;
}

static void declare(FxVariables *variables, CXCursor cursor)
{
    CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
    FxVariable *variable = g_new0(FxVariable, 1);
    variable->cursor = cursor;
    variable->is_parameter = cursor.kind == CXCursor_ParmDecl;
    variable->is_ordinary = !clang_isVolatileQualifiedType(type) && type.kind != CXType_Atomic;
    variable->is_tracked = variable->is_ordinary;
    variable->writes = g_array_new(false, false, sizeof(guint32));
    variable->range = fx_interval_of_type(fx_integer_of(type));
    g_hash_table_replace(variables, &variable->cursor, variable);
}

static bool writes_operand(const FxNode *node, const FxNode *operand)
{
    switch (node->cursor.kind) {
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return operand == node->child &&
               clang_getCursorBinaryOperatorKind(node->cursor) != CXBinaryOperator_Comma;
    case CXCursor_UnaryOperator:
        return clang_getCursorUnaryOperatorKind(node->cursor) <= CXUnaryOperator_PreDec;
    default:
        return false;
    }
}

/* A read shows as an implicit conversion. What is neither that, a write nor `sizeof` may take the
 * variable's address. */
static void note_use(FxVariable *variable, const FxNode *use)
{
    const FxNode *operand = use;
    while (operand->parent->cursor.kind == CXCursor_ParenExpr)
        operand = operand->parent;
    const FxNode *user = operand->parent;
    bool is_read = user->cursor.kind == CXCursor_UnexposedExpr && user->first == operand->first &&
                   user->last == operand->last;
    if (is_read || user->cursor.kind == CXCursor_UnaryExpr)
        return;
    if (!writes_operand(user, operand)) {
        variable->is_tracked = false;
        return;
    }
    g_array_append_val(variable->writes, use->first);
    variable->is_stepped |= user->cursor.kind != CXCursor_BinaryOperator;
}

/* Such code may write a variable while the text around its call shows no write. */
static bool is_closure(const FxText *text, const FxNode *node)
{
    return node->cursor.kind == CXCursor_BlockExpr || (node->cursor.kind == CXCursor_FunctionDecl &&
                                                       text->tokens[node->last + 1].symbol == '{');
}

static int compare_tokens(gconstpointer a, gconstpointer b)
{
    guint32 left = *(const guint32 *)a;
    guint32 right = *(const guint32 *)b;
    return (left > right) - (left < right);
}

FxVariables *fx_variables_of(const FxText *text, const FxNode *function)
{
    FxVariables *variables =
        g_hash_table_new_full(fx_cursor_hash, fx_cursor_equal, nullptr, free_variable);
    bool has_closure = false;
    for (const FxNode *node = function->child; node; node = fx_node_following(node, function)) {
        has_closure |= is_closure(text, node);
        if (fx_declares_automatic(node->cursor)) {
            declare(variables, node->cursor);
        } else if (node->cursor.kind == CXCursor_DeclRefExpr) {
            FxVariable *variable =
                fx_variables_find(variables, clang_getCursorReferenced(node->cursor));
            if (variable)
                note_use(variable, node);
        }
    }

    GHashTableIter each;
    FxVariable *variable;
    g_hash_table_iter_init(&each, variables);
    while (g_hash_table_iter_next(&each, nullptr, (gpointer *)&variable)) {
        g_array_sort(variable->writes, compare_tokens);
        variable->is_tracked &= !has_closure;
    }
    return variables;
}

FxVariable *fx_variables_find(FxVariables *variables, CXCursor declaration)
{
    return g_hash_table_lookup(variables, &declaration);
}

static guint count_writes_before(const FxVariable *variable, guint32 token)
{
    guint low = 0;
    guint high = variable->writes->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(variable->writes, guint32, middle) < token)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

guint fx_variable_count_writes(const FxVariable *variable, guint32 first, guint32 last)
{
    return count_writes_before(variable, last + 1) - count_writes_before(variable, first);
}
