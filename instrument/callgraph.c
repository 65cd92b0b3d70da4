/* What follows from the calls between a unit's functions. */
#include "instrument/callgraph.h"

/* Attributes that give no other way into a function. */
static const char *const harmless_attributes[] = {"aligned",
                                                  "always_inline",
                                                  "artificial",
                                                  "cold",
                                                  "const",
                                                  "flatten",
                                                  "format",
                                                  "hot",
                                                  "malloc",
                                                  "maybe_unused",
                                                  "noclone",
                                                  "nodiscard",
                                                  "noinline",
                                                  "nonnull",
                                                  "noreturn",
                                                  "nothrow",
                                                  "no_sanitize",
                                                  "optimize",
                                                  "pure",
                                                  "returns_nonnull",
                                                  "target",
                                                  "unused",
                                                  "warn_unused_result",
                                                  nullptr};

/* Whether no other definition can take a function's place. */
static bool is_static(const FxRoutine *routine)
{
    const FxNode *node = routine->definition->node;
    return node && clang_getCursorLinkage(node->cursor) == CXLinkage_Internal;
}

/* Whether a body may loop, or return from inside an expression, where the flow graph does not look.
 */
static bool may_stray(const FxText *text, const FxStatement *body)
{
    guint32 expression_end = 0;
    for (guint32 at = body->first; at < body->last; at++) {
        FxSymbol symbol = text->tokens[at].symbol;
        if (fx_statement_opens_expression(text, at))
            expression_end = MAX(expression_end, text->tokens[at].partner);
        if (symbol == FX_GOTO || symbol == FX_FOR || (symbol == FX_RETURN && at < expression_end) ||
            (symbol == FX_WHILE &&
             !fx_routines_is_never_true(text, (FxRange){at + 2, text->tokens[at + 1].partner})))
            return true;
    }
    return false;
}

/* Callees first. One that is still being visited is recursive, and so is not known to return. */
static void find_returning(FxRoutines *routines, FxRoutine *routine, GHashTable *visited)
{
    if (!g_hash_table_add(visited, routine))
        return;
    for (guint i = 0; i < routine->calls->len; i++) {
        const FxCall *call = routine->calls->pdata[i];
        find_returning(routines, call->callee, visited);
        if (!call->callee->returns)
            routines->marks[call->node->last] |= FX_MARK_STOP;
        else
            routines->marks[call->node->last] |=
                (guint8)(call->callee->may_fault ? FX_MARK_FAULT : 0);
    }
    if (routine->style != FX_STYLE_SPARSE)
        return;
    guint marks = fx_routines_marks(routines, (FxRange){routine->body->first, routine->body->last});
    routine->may_fault = (marks & FX_MARK_FAULT) != 0;
    routine->returns = is_static(routine) && !(marks & FX_MARK_STOP) &&
                       !may_stray(routines->syntax->text, routine->body);
}

static bool has_only_harmless_attributes(const FxText *text, const FxDeclaration *declaration)
{
    guint32 end = MIN(declaration->body, declaration->last);
    g_autoptr(GArray) names = fx_declaration_attributes(text, declaration->first, end);
    for (guint i = 0; i < names->len; i++)
        if (!fx_declaration_attribute_is(text, g_array_index(names, guint32, i),
                                         harmless_attributes))
            return false;
    for (guint32 at = declaration->first; at < end; at++)
        if (fx_text_has(text, at, FX_ASM))
            return false;
    return true;
}

/* Whether coverage may rewrite a call. A compound literal in it would not outlive the rewriting. */
static bool can_rewrite(const FxText *text, const FxRoutine *caller, const FxCall *call)
{
    if (caller->style >= FX_STYLE_PLAIN || caller->definition->error ||
        call->node->first < caller->definition->body)
        return false;
    for (guint32 at = call->node->first; call->callee->returns && at < call->node->last; at++)
        if (text->tokens[at].symbol == '{')
            return false;
    return true;
}

/* For each symbol, how many of its tokens are neither a plain declaration's name nor a known
 * call's. */
static guint32 *count_unexplained(const FxRoutines *routines)
{
    const FxText *text = routines->syntax->text;
    guint32 *unexplained = g_new0(guint32, fx_symbols_count(text->symbols));
    for (guint32 at = 0; at < text->count; at++)
        unexplained[text->tokens[at].symbol]++;
    for (guint i = 0; i < routines->syntax->declarations->len; i++) {
        const FxDeclaration *declaration =
            &g_array_index(routines->syntax->declarations, FxDeclaration, i);
        const FxRoutine *routine = fx_routines_declared_by(routines, declaration);
        if (routine && !declaration->assigns && has_only_harmless_attributes(text, declaration))
            unexplained[text->tokens[routine->definition->name].symbol]--;
    }
    for (guint i = 0; i < routines->routines->len; i++) {
        const FxRoutine *caller = &g_array_index(routines->routines, FxRoutine, i);
        for (guint j = 0; j < caller->calls->len; j++) {
            const FxCall *call = caller->calls->pdata[j];
            if (can_rewrite(text, caller, call))
                unexplained[text->tokens[call->callee->definition->name].symbol]--;
        }
    }
    return unexplained;
}

static void find_private(FxRoutines *routines, FxGraph *graph)
{
    const FxText *text = routines->syntax->text;
    g_autofree guint32 *unexplained = count_unexplained(routines);
    for (guint i = 0; i < routines->routines->len; i++) {
        FxRoutine *routine = &g_array_index(routines->routines, FxRoutine, i);
        guint32 name = routine->definition->name;
        /* alias("name") and ifunc("name") */
        g_autofree char *quoted = g_strconcat("\"", fx_text_spelling(text, name), "\"", nullptr);
        routine->is_private = routine->style < FX_STYLE_PLAIN && is_static(routine) &&
                              !unexplained[text->tokens[name].symbol] &&
                              fx_symbols_find(text->symbols, quoted) == FX_END;
        /* A call may need counting on its own, which takes GNU C. */
        if (routine->is_private && routine->returns &&
            routines->syntax->target->compiler <= FX_COMPILER_CLANG)
            routine->exit = fx_graph_point(graph, false);
    }
}

void fx_callgraph_analyse(FxRoutines *routines, FxGraph *graph)
{
    g_autoptr(GHashTable) visited = g_hash_table_new(nullptr, nullptr);
    for (guint i = 0; i < routines->routines->len; i++)
        find_returning(routines, &g_array_index(routines->routines, FxRoutine, i), visited);
    /* A forced tail call allows neither a probe after it nor another parameter. */
    const FxSyntax *syntax = routines->syntax;
    if (!fx_declaration_any_attribute_is(syntax->text, syntax->attributes, FX_LIST("musttail")))
        find_private(routines, graph);
    GHashTableIter calls;
    g_hash_table_iter_init(&calls, routines->call_at);
    for (gpointer value; g_hash_table_iter_next(&calls, nullptr, &value);) {
        const FxCall *call = value;
        if (call->callee->exit)
            routines->marks[call->node->last] |= FX_MARK_CALL;
    }
}
