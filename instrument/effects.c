/* Marks what the code of each function may do: stop, fault, or call another function of the unit.
 */
#include "instrument/effects.h"

#include <string.h>

#include "instrument/builtins.h"

typedef struct {
    FxRoutines *routines;
    FxRoutine *routine;
    guint8 fault; /* the marks of a possible fault */
} Marker;

static bool has_variable_length(CXCursor declaration)
{
    return clang_getCanonicalType(clang_getCursorType(declaration)).kind == CXType_VariableArray;
}

static bool may_fault(const Marker *marker, const FxNode *node)
{
    const FxToken *tokens = marker->routines->syntax->text->tokens;
    gint64 divisor = 0;
    switch (node->cursor.kind) {
    case CXCursor_ArraySubscriptExpr:
        return true;
    case CXCursor_MemberRefExpr:
        return tokens[node->last - 1].symbol == FX_ARROW;
    case CXCursor_UnaryOperator:
        return clang_getCursorUnaryOperatorKind(node->cursor) == CXUnaryOperator_Deref;
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        switch (clang_getCursorBinaryOperatorKind(node->cursor)) {
        case CXBinaryOperator_Div:
        case CXBinaryOperator_DivAssign:
        case CXBinaryOperator_Rem:
        case CXBinaryOperator_RemAssign:
            return !fx_node_is_constant(node->child->next, &divisor) || divisor <= 0;
        default:
            return false;
        }
    case CXCursor_UnexposedExpr: /* atomics, va_arg and the like, unless it is a conversion */
        return node->child && fx_node_bare((FxNode *)node) == node;
    default:
        return false;
    }
}

/* Whether `child` is evaluated exactly once whenever its parent is. */
static bool is_always_evaluated(const FxNode *child)
{
    FxNode *parent = child->parent;
    enum CXBinaryOperatorKind binary = CXBinaryOperator_Invalid;
    switch (parent->cursor.kind) {
    case CXCursor_BinaryOperator:
        binary = clang_getCursorBinaryOperatorKind(parent->cursor);
        return child == parent->child ||
               (binary != CXBinaryOperator_LAnd && binary != CXBinaryOperator_LOr);
    case CXCursor_ConditionalOperator:
        return child == parent->child;
    case CXCursor_UnexposedExpr:
        return fx_node_bare(parent) != parent;
    case CXCursor_CStyleCastExpr: /* an earlier child is in the type */
        return !child->next;
    case CXCursor_VarDecl:
        return fx_node_is_initializer(child);
    case CXCursor_ParenExpr:
    case CXCursor_UnaryOperator:
    case CXCursor_CompoundAssignOperator:
    case CXCursor_ArraySubscriptExpr:
    case CXCursor_MemberRefExpr:
    case CXCursor_CallExpr:
    case CXCursor_FunctionDecl:
        return true;
    default:
        return clang_isStatement(parent->cursor.kind) != 0;
    }
}

/* Returns whether the arguments are surely evaluated. */
static bool mark_call(const Marker *marker, FxNode *node, bool certain)
{
    FxRoutines *routines = marker->routines;
    const FxNode *name = fx_builtins_callee(node);
    FxRoutine *callee = name ? fx_routines_named(routines, name->first) : nullptr;
    if (fx_builtins_never_returns(node))
        routines->marks[node->last] |= FX_MARK_NEVER_RETURNS;
    if (callee) {
        FxCall *call = fx_arena_take(&routines->arena, sizeof *call);
        *call = (FxCall){node, callee, certain, false};
        g_ptr_array_add(marker->routine->calls, call);
        g_ptr_array_add(callee->callers, marker->routine);
        g_hash_table_insert(routines->call_at, GUINT_TO_POINTER(node->last), call);
        return true;
    }
    FxCallKind kind = fx_builtins_classify(routines->syntax, node);
    routines->marks[node->last] |= kind == FX_CALL_MAY_STOP    ? FX_MARK_STOP
                                   : kind == FX_CALL_MAY_FAULT ? marker->fault
                                                               : 0;
    /* Compilers fold built-ins, and may then drop their arguments. */
    return kind == FX_CALL_PASSES_ON;
}

static void mark_tree(const Marker *marker, FxNode *node, bool certain)
{
    FxRoutines *routines = marker->routines;
    enum CXCursorKind kind = node->cursor.kind;
    if (clang_isExpression(kind) && !routines->expression_at[node->first])
        routines->expression_at[node->first] = node;
    if (kind == CXCursor_CallExpr)
        certain &= mark_call(marker, node, certain);
    else if (kind == CXCursor_DeclStmt)
        routines->marks[node->first] |= FX_MARK_DECLARATION;
    else if (kind == CXCursor_VarDecl && has_variable_length(node->cursor))
        routines->marks[node->last] |= FX_MARK_VARIABLE_LENGTH | marker->fault;
    else if (may_fault(marker, node))
        routines->marks[node->last] |= marker->fault;
    for (FxNode *child = node->child; child; child = child->next)
        mark_tree(marker, child, certain && is_always_evaluated(child));
}

/* Options under which arithmetic may end the program or leave the statement. */
static bool arithmetic_traps(const FxTarget *target)
{
    return fx_target_has_feature(target, "trapv") || fx_target_flag(target, "-fsanitize=");
}

/* Whether an original text names the signal of a fault. Preprocessing leaves only its number. */
static bool names_fault(GBytes *original)
{
    static const char *const faults[] = {"SIGSEGV", "SIGBUS", "SIGFPE", "SIGILL"};
    gsize size = 0;
    const char *bytes = original ? g_bytes_get_data(original, &size) : nullptr;
    for (gsize i = 0; bytes && i < G_N_ELEMENTS(faults); i++)
        if (memmem(bytes, size, faults[i], strlen(faults[i])))
            return true;
    return false;
}

/* Whether the user's code sets a handler for a fault. It may then meet faults on purpose, again and
 * again, so they are allowed for even in optimised code. */
static bool handles_faults(const FxText *text)
{
    FxSymbol setters[] = {fx_symbols_find(text->symbols, "signal"),
                          fx_symbols_find(text->symbols, "sigaction")};
    g_autofree guint8 *searched = g_new0(guint8, text->sources->len);
    for (const FxToken *token = text->tokens; token->symbol != FX_END; token++) {
        if ((token->symbol != setters[0] && token->symbol != setters[1]) || searched[token->source])
            continue;
        searched[token->source] = true;
        if (names_fault(((const FxSource *)text->sources->pdata[token->source])->content))
            return true;
    }
    return false;
}

static void mark_tokens(const Marker *marker, const FxEdits *edits, bool everywhere)
{
    const FxText *text = marker->routines->syntax->text;
    guint32 body = marker->routine->definition->body;
    for (guint32 at = body; at < text->tokens[body].partner; at++)
        if (everywhere || fx_text_has(text, at, FX_ASM) ||
            fx_edits_touch(edits, FX_LAYER_CHECK, at) ||
            fx_edits_touch(edits, FX_LAYER_ASSIGNMENT, at))
            marker->routines->marks[at] |= FX_MARK_STOP;
}

void fx_effects_mark(FxRoutines *routines, const FxEdits *edits)
{
    const FxTarget *target = routines->syntax->target;
    bool traps = arithmetic_traps(target);
    bool faults_stop = !target->optimised || handles_faults(target->text);
    Marker marker = {routines, nullptr, FX_MARK_FAULT | (faults_stop ? FX_MARK_STOP : 0)};
    for (guint i = 0; i < routines->routines->len; i++) {
        marker.routine = &g_array_index(routines->routines, FxRoutine, i);
        const FxDefinition *definition = marker.routine->definition;
        if (definition->node)
            mark_tree(&marker, definition->node, true);
        mark_tokens(&marker, edits, traps || !definition->node || definition->error);
    }
}
