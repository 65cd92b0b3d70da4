/* libclang's syntax tree of the user's functions, tied to the tokens of the text. */
#include "instrument/syntax.h"

#include <string.h>

#include "common/error.h"
#include "instrument/arena.h"
#include "instrument/view.h"

struct FxSyntaxStore {
    CXIndex index;
    FxView *view;
    FxArena nodes;
    GStringChunk *errors;
};

/* Builds a tree from libclang's walk, which gives each cursor with its parent's. */
typedef struct {
    FxSyntax *syntax;
    GHashTable *seen; /* the expressions that have a node */
    FxNode *open;     /* the innermost node that may get more children */
    FxNode *previous; /* its last child so far */
} Builder;

static guint32 token_at_offset(const FxSyntax *syntax, CXSourceLocation location, unsigned before)
{
    const GArray *token_at = syntax->store->view->token_at;
    unsigned offset = 0;
    clang_getFileLocation(location, nullptr, nullptr, nullptr, &offset);
    return g_array_index(token_at, guint32, MIN(offset - MIN(offset, before), token_at->len - 1));
}

guint32 fx_syntax_token_at(const FxSyntax *syntax, CXSourceLocation location)
{
    return token_at_offset(syntax, location, 0);
}

/* libclang finds an extent by walking down the tree, which is quadratic in a long chain of
 * operators. So where the children span a node, they give its extent. */
static void close_node(Builder *builder)
{
    FxNode *node = builder->open;
    enum CXCursorKind kind = node->cursor.kind;
    if (node->child != builder->previous &&
        (kind == CXCursor_BinaryOperator || kind == CXCursor_CompoundAssignOperator ||
         kind == CXCursor_ConditionalOperator)) {
        node->first = node->child->first;
        node->last = builder->previous->last;
    } else if (node->child != builder->previous &&
               (kind == CXCursor_IfStmt || kind == CXCursor_CaseStmt)) {
        node->first = fx_syntax_token_at(builder->syntax, clang_getCursorLocation(node->cursor));
        node->last = builder->previous->last;
    } else if (node->child && kind == CXCursor_UnaryOperator &&
               clang_getCursorUnaryOperatorKind(node->cursor) > CXUnaryOperator_PostDec) {
        node->first = fx_syntax_token_at(builder->syntax, clang_getCursorLocation(node->cursor));
        node->last = node->child->last;
    } else {
        CXSourceRange extent = clang_getCursorExtent(node->cursor);
        node->first = fx_syntax_token_at(builder->syntax, clang_getRangeStart(extent));
        node->last = token_at_offset(builder->syntax, clang_getRangeEnd(extent), 1);
    }
    builder->previous = node;
    builder->open = node->parent;
}

static void open_node(Builder *builder, CXCursor cursor)
{
    FxNode *node = fx_arena_take(&builder->syntax->store->nodes, sizeof *node);
    node->cursor = cursor;
    node->parent = builder->open;
    if (builder->previous)
        builder->previous->next = node;
    else if (builder->open)
        builder->open->child = node;
    builder->open = node;
    builder->previous = nullptr;
}

/* A statement's cursor also holds the enclosing declaration, which libclang does not report
 * consistently; the statement itself is the second datum. */
static bool is_same_cursor(CXCursor left, CXCursor right)
{
    if (clang_isExpression(left.kind) || clang_isStatement(left.kind))
        return left.kind == right.kind && left.data[1] == right.data[1];
    return clang_equalCursors(left, right) != 0;
}

static enum CXChildVisitResult add_node(CXCursor cursor, CXCursor parent, CXClientData data)
{
    Builder *builder = data;
    while (builder->open->parent && !is_same_cursor(builder->open->cursor, parent))
        close_node(builder);
    /* libclang shows a constant expression as its own child. It also repeats the first operand of
     * `a ?: b`, and the expressions in a type that several declarators share. */
    if (is_same_cursor(cursor, parent))
        return CXChildVisit_Recurse;
    if (clang_isExpression(cursor.kind) &&
        !g_hash_table_add(builder->seen, (gpointer)cursor.data[1]))
        return CXChildVisit_Continue;
    open_node(builder, cursor);
    return CXChildVisit_Recurse;
}

static FxNode *build_tree(FxSyntax *syntax, CXCursor cursor)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
    Builder builder = {syntax, seen, nullptr, nullptr};
    open_node(&builder, cursor);
    clang_visitChildren(cursor, add_node, &builder);
    while (builder.open)
        close_node(&builder);
    return builder.previous;
}

/* The definition that a token is in, or null. */
static FxDefinition *definition_at(const FxSyntax *syntax, guint32 token)
{
    for (guint low = 0, high = syntax->definitions->len; low < high;) {
        guint middle = low + (high - low) / 2;
        FxDefinition *definition = &g_array_index(syntax->definitions, FxDefinition, middle);
        if (token < definition->first)
            high = middle;
        else if (token > syntax->text->tokens[definition->body].partner)
            low = middle + 1;
        else
            return definition;
    }
    return nullptr;
}

static enum CXChildVisitResult add_function(CXCursor cursor, [[maybe_unused]] CXCursor parent,
                                            CXClientData data)
{
    FxSyntax *syntax = data;
    if (cursor.kind != CXCursor_FunctionDecl)
        return CXChildVisit_Continue;
    guint32 name = fx_syntax_token_at(syntax, clang_getCursorLocation(cursor));
    FxDefinition *definition = definition_at(syntax, name);
    if (definition && !definition->node && name < definition->body) {
        definition->name = name;
        definition->node = build_tree(syntax, cursor);
    }
    return CXChildVisit_Continue;
}

/* Where a diagnostic points, or FX_NO_TOKEN if it is no error. A function that is declared by its
 * use returns int, as libclang assumes; but a built-in that only gcc knows may return anything. */
static guint32 error_token(const FxSyntax *syntax, CXDiagnostic diagnostic)
{
    if (clang_getDiagnosticSeverity(diagnostic) < CXDiagnostic_Error)
        return FX_NO_TOKEN;
    guint32 token = fx_syntax_token_at(syntax, clang_getDiagnosticLocation(diagnostic));
    CXString option = clang_getDiagnosticOption(diagnostic, nullptr);
    bool is_implicit = g_strcmp0(clang_getCString(option), "-Wimplicit-function-declaration") == 0;
    clang_disposeString(option);
    return is_implicit && !g_str_has_prefix(fx_text_spelling(syntax->text, token), "__builtin_")
               ? FX_NO_TOKEN
               : token;
}

static void note_errors(FxSyntax *syntax)
{
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(syntax->unit);
    for (unsigned i = 0, count = clang_getNumDiagnosticsInSet(all); i < count; i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
        FxDefinition *definition = definition_at(syntax, error_token(syntax, diagnostic));
        if (definition && !definition->error) {
            CXString message = clang_getDiagnosticSpelling(diagnostic);
            definition->error =
                g_string_chunk_insert(syntax->store->errors, clang_getCString(message));
            clang_disposeString(message);
        }
    }
}

static void list_definitions(FxSyntax *syntax)
{
    const FxText *text = syntax->text;
    FX_ARRAY_FOREACH (const FxDeclaration, declaration, syntax->declarations) {
        if (declaration->body == FX_NO_TOKEN || fx_text_source(text, declaration->body)->system)
            continue;
        FxDefinition definition = {.first = declaration->first, .body = declaration->body};
        fx_declaration_parameters(text, declaration, &definition.name);
        definition.name = MIN(definition.name, definition.body);
        g_array_append_val(syntax->definitions, definition);
    }
}

static bool parse_view(FxSyntax *syntax, const FxViewPlan *plan, bool as_c17, GError **error)
{
    struct FxSyntaxStore *store = syntax->store;
    store->view = fx_view_new(syntax->target, plan, as_c17);
    struct CXUnsavedFile file = {"view.c", store->view->text->str, store->view->text->len};
    g_auto(GStrv) arguments = fx_target_parser_arguments(syntax->target, as_c17);
    enum CXErrorCode code = clang_parseTranslationUnit2(
        store->index, file.Filename, (const char *const *)arguments, (int)g_strv_length(arguments),
        &file, 1, CXTranslationUnit_KeepGoing, &syntax->unit);
    return code == CXError_Success ||
           fx_fail(error, "%s: libclang failed to parse it (error %d)",
                   ((const FxSource *)syntax->text->sources->pdata[0])->name, code);
}

static guint count_user_errors(const FxSyntax *syntax)
{
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(syntax->unit);
    guint errors = 0;
    for (unsigned i = 0, count = clang_getNumDiagnosticsInSet(all); i < count; i++) {
        guint32 token = error_token(syntax, clang_getDiagnosticInSet(all, i));
        errors += token != FX_NO_TOKEN && !fx_text_source(syntax->text, token)->system;
    }
    return errors;
}

typedef struct {
    CXTranslationUnit unit;
    FxView *view;
} Reading;

static void swap_reading(FxSyntax *syntax, Reading *other)
{
    Reading present = {syntax->unit, syntax->store->view};
    syntax->unit = other->unit;
    syntax->store->view = other->view;
    *other = present;
}

/* In C23, gcc still takes old-style definitions and, if asked to, implicit declarations. libclang
 * takes those only as C17, so a text with errors is read in whichever way gives fewer. */
static bool run_libclang(FxSyntax *syntax, GError **error)
{
    const FxTarget *target = syntax->target;
    g_auto(FxViewPlan) plan = fx_view_plan_new(target, syntax->declarations, syntax->attributes);
    syntax->store->index = clang_createIndex(0, 0);
    if (!parse_view(syntax, &plan, false, error))
        return false;
    guint errors = count_user_errors(syntax);
    if (errors == 0 || target->compiler != FX_COMPILER_GCC || !fx_target_is_c23(target))
        return true;
    Reading other = {};
    swap_reading(syntax, &other);
    if (!parse_view(syntax, &plan, true, nullptr) || count_user_errors(syntax) >= errors)
        swap_reading(syntax, &other);
    g_clear_pointer(&other.unit, clang_disposeTranslationUnit);
    g_clear_pointer(&other.view, fx_view_free);
    return true;
}

FxSyntax *fx_syntax_parse(const FxText *text, const GArray *declarations, const FxTarget *target,
                          GError **error)
{
    g_autoptr(FxSyntax) syntax = g_new0(FxSyntax, 1);
    syntax->text = text;
    syntax->target = target;
    syntax->declarations = declarations;
    syntax->attributes = fx_declaration_attributes(text, 0, text->count);
    syntax->definitions = g_array_new(false, false, sizeof(FxDefinition));
    syntax->store = g_new0(struct FxSyntaxStore, 1);
    syntax->store->errors = g_string_chunk_new(1024);
    list_definitions(syntax);
    if (!syntax->definitions->len)
        return g_steal_pointer(&syntax);
    if (!run_libclang(syntax, error))
        return nullptr;
    clang_visitChildren(clang_getTranslationUnitCursor(syntax->unit), add_function, syntax);
    note_errors(syntax);
    for (guint i = 0; i < syntax->definitions->len; i++) {
        FxDefinition *definition = &g_array_index(syntax->definitions, FxDefinition, i);
        definition->inexact =
            memchr(syntax->store->view->inexact + definition->first, true,
                   text->tokens[definition->body].partner - definition->first) != nullptr;
    }
    return g_steal_pointer(&syntax);
}

void fx_syntax_free(FxSyntax *syntax)
{
    g_clear_pointer(&syntax->unit, clang_disposeTranslationUnit);
    g_clear_pointer(&syntax->store->index, clang_disposeIndex);
    g_clear_pointer(&syntax->store->view, fx_view_free);
    fx_arena_clear(&syntax->store->nodes);
    g_string_chunk_free(syntax->store->errors);
    g_free(syntax->store);
    g_array_unref(syntax->attributes);
    g_array_unref(syntax->definitions);
    g_free(syntax);
}

FxNode *fx_node_following(const FxNode *node, const FxNode *root)
{
    if (node->child)
        return node->child;
    while (node != root && !node->next)
        node = node->parent;
    return node != root ? node->next : nullptr;
}

bool fx_node_is_constant(const FxNode *node, gint64 *value)
{
    CXEvalResult result = clang_Cursor_Evaluate(node->cursor);
    if (!result)
        return false;
    CXEvalResultKind kind = clang_EvalResult_getKind(result);
    if (kind == CXEval_Int)
        *value = clang_EvalResult_getAsLongLong(result);
    else
        *value = kind != CXEval_Float || clang_EvalResult_getAsDouble(result) != 0;
    clang_EvalResult_dispose(result);
    /* The address of a function is no constant: a weak one may be missing. */
    return kind != CXEval_UnExposed && kind != CXEval_Other;
}

bool fx_node_is_void(const FxNode *node)
{
    return clang_getCanonicalType(clang_getCursorType(node->cursor)).kind == CXType_Void;
}

bool fx_node_is_initializer(const FxNode *node)
{
    return node->parent->cursor.kind == CXCursor_VarDecl &&
           is_same_cursor(clang_Cursor_getVarDeclInitializer(node->parent->cursor), node->cursor);
}

FxNode *fx_node_bare(FxNode *node)
{
    while (node->child && !node->child->next &&
           (node->cursor.kind == CXCursor_ParenExpr ||
            (node->cursor.kind == CXCursor_UnexposedExpr && node->child->first == node->first &&
             node->child->last == node->last)))
        node = node->child;
    return node;
}
