/* Brings the inert macros of <fxsan.h> to life.
 *
 *     if (sizeof(setjmp(fxsan_try_))) BODY
 *     else for (const fxsan_fault *fault = &fxsan_caught_;;) HANDLING
 *
 * becomes
 *
 *     { struct __fxsan_frame f __attribute__((cleanup(__fxsan_leave)));
 *       f.kept = &x; ... __fxsan_enter(&f);
 *       if (!(setjmp(f.jump))) BODY
 *       else { const fxsan_fault *fault = &f.fault; HANDLING } }
 *
 * No loop is left to catch a `break` or `continue`, and the cleanup sees to every way out. Storing
 * each variable's address makes the compiler keep its value in memory at every call, the failing
 * check's included, which `volatile` would do only at the price of changing its type. */
#include "sanitize/catching.h"

#include "common/error.h"

typedef struct {
    FxPass *pass;
    FxSymbol try_marker;
    FxSymbol catch_marker;
    GHashTable *replaced; /* tokens */
} Rewriter;

/* The variables that one FX_TRY keeps in memory. */
typedef struct {
    Rewriter *rewriter;
    const FxNode *statement;
    const char *frame;
    GHashTable *names; /* the symbols that have been seen, or are hidden */
    GString *stores;
} Keeper;

static bool fail_at(const FxText *text, guint32 token, GError **error, const char *message)
{
    return fx_fail(error, "%s:%u:%u: error: %s", fx_text_source(text, token)->name,
                   text->tokens[token].line, text->tokens[token].column, message);
}

static guint32 find_token(const FxText *text, FxSymbol symbol, guint32 first, guint32 last)
{
    for (guint32 token = first; symbol != FX_END && token <= last; token++)
        if (text->tokens[token].symbol == symbol)
            return token;
    return FX_NO_TOKEN;
}

static guint32 find_word(const FxText *text, const char *word, guint32 first, guint32 last)
{
    return find_token(text, fx_symbols_find(text->symbols, word), first, last);
}

void fx_catching_activate(FxPass *pass)
{
    guint32 name = find_word(pass->text, "fxsan_active_", 0, pass->text->count);
    if (name != FX_NO_TOKEN && pass->text->tokens[name + 1].symbol == '=')
        fx_edits_replace(pass->edits, name + 2, "1");
}

static bool replace_once(Rewriter *rewriter, guint32 token, const char *text)
{
    if (token == FX_NO_TOKEN)
        return false;
    if (g_hash_table_add(rewriter->replaced, GUINT_TO_POINTER(token)))
        fx_edits_replace(rewriter->pass->edits, token, "%s", text);
    return true;
}

static guint32 name_token(const FxPass *pass, CXCursor declaration)
{
    return fx_syntax_token_at(pass->syntax, clang_getCursorLocation(declaration));
}

static bool is_new_name(Keeper *keeper, guint32 name)
{
    const FxText *text = keeper->rewriter->pass->text;
    return fx_text_is_identifier(text, name) &&
           g_hash_table_add(keeper->names, GUINT_TO_POINTER(text->tokens[name].symbol));
}

static void keep(Keeper *keeper, guint32 name)
{
    g_string_append_printf(keeper->stores, "%s.kept=&%s;", keeper->frame,
                           fx_text_spelling(keeper->rewriter->pass->text, name));
}

/* `specifiers` is the first token of the declaration that `node` is part of. */
static bool keep_declared(Keeper *keeper, const FxNode *node, guint32 specifiers, GError **error)
{
    FxPass *pass = keeper->rewriter->pass;
    enum CXCursorKind kind = node->cursor.kind;
    guint32 name = name_token(pass, node->cursor);
    if (kind == CXCursor_StructDecl || kind == CXCursor_UnionDecl || !clang_isDeclaration(kind))
        return true;
    if (kind == CXCursor_EnumDecl) {
        for (const FxNode *constant = node->child; constant; constant = constant->next)
            is_new_name(keeper, constant->first);
        return true;
    }
    if (!is_new_name(keeper, name) || (kind != CXCursor_VarDecl && kind != CXCursor_ParmDecl) ||
        clang_Cursor_getStorageClass(node->cursor) == CX_SC_Extern ||
        name > keeper->statement->first)
        return true;
    if (clang_Cursor_getStorageClass(node->cursor) != CX_SC_Register) {
        keep(keeper, name);
    } else if (!fx_symbols_has(pass->text->symbols, pass->text->tokens[name + 1].symbol, FX_ASM)) {
        replace_once(keeper->rewriter, find_word(pass->text, "register", specifiers, name),
                     kind == CXCursor_VarDecl ? "auto" : " ");
        keep(keeper, name);
    } else if (fx_variable_count_writes(fx_variables_find(pass->variables, node->cursor),
                                        keeper->statement->first, keeper->statement->last)) {
        return fail_at(
            pass->text, keeper->statement->first, error,
            fx_pass_format(pass,
                           "'%s' is tied to a register, so a fault could lose its value: "
                           "change a copy of it inside FX_TRY",
                           fx_text_spelling(pass->text, name)));
    }
    return true;
}

/* All that are in scope, since the body may change any of them through a pointer. */
static bool keep_locals(Keeper *keeper, GError **error)
{
    for (const FxNode *inner = keeper->statement; inner->parent; inner = inner->parent) {
        for (const FxNode *node = inner->parent->child; node != inner; node = node->next) {
            if (node->cursor.kind == CXCursor_ParmDecl &&
                !keep_declared(keeper, node, node->first, error))
                return false;
            for (const FxNode *part = node->child; part && node->cursor.kind == CXCursor_DeclStmt;
                 part = part->next)
                if (!keep_declared(keeper, part, node->first, error))
                    return false;
        }
    }
    return true;
}

/* An optimiser may turn a static variable that only one function uses into a local one. */
static void keep_statics(Keeper *keeper)
{
    const FxNode *root = keeper->statement;
    for (const FxNode *node = root; node; node = fx_node_following(node, root)) {
        if (node->cursor.kind != CXCursor_DeclRefExpr)
            continue;
        CXCursor declaration = clang_getCursorReferenced(node->cursor);
        if (declaration.kind == CXCursor_VarDecl &&
            clang_getCursorLinkage(declaration) == CXLinkage_Internal &&
            !clang_isConstQualifiedType(clang_getCursorType(declaration)) &&
            is_new_name(keeper, node->first))
            keep(keeper, node->first);
    }
}

static bool holds(const FxNode *node, guint32 token)
{
    return node->first <= token && token <= node->last;
}

/* A `goto` or `case` that leads into the statement from outside, or null. */
static const FxNode *jump_into(const FxPass *pass, const FxNode *statement)
{
    const FxNode *inner_switch = nullptr;
    bool has_label = false;
    for (const FxNode *node = statement; node; node = fx_node_following(node, statement)) {
        enum CXCursorKind kind = node->cursor.kind;
        bool is_in_switch = inner_switch && holds(inner_switch, node->first);
        if (kind == CXCursor_SwitchStmt && !is_in_switch)
            inner_switch = node;
        if ((kind == CXCursor_CaseStmt || kind == CXCursor_DefaultStmt) && !is_in_switch)
            return node;
        has_label |= kind == CXCursor_LabelStmt;
    }
    const FxNode *root = pass->function->node;
    for (const FxNode *node = root; node && has_label; node = fx_node_following(node, root))
        if (node->cursor.kind == CXCursor_LabelRef && !holds(statement, node->first) &&
            holds(statement, name_token(pass, clang_getCursorReferenced(node->cursor))))
            return node;
    return nullptr;
}

/* libclang leaves the final semicolon out of most statements. */
static guint32 end_of_statement(const FxNode *node)
{
    enum CXCursorKind kind = node->cursor.kind;
    if (kind == CXCursor_CompoundStmt || kind == CXCursor_NullStmt)
        return node->last;
    const FxNode *inner = node->child;
    while (inner && inner->next)
        inner = inner->next;
    bool has_body = inner && inner->last == node->last && clang_isStatement(inner->cursor.kind);
    return has_body ? end_of_statement(inner) : node->last + 1;
}

static bool rewrite_catch(Rewriter *rewriter, FxNode *body, const char *frame)
{
    FxPass *pass = rewriter->pass;
    FxNode *loop = body->next;
    if (!loop || loop->cursor.kind != CXCursor_ForStmt)
        return false;
    guint32 closing = pass->text->tokens[loop->first + 1].partner;
    if (!replace_once(rewriter,
                      find_token(pass->text, rewriter->catch_marker, loop->first, closing),
                      fx_pass_format(pass, "%s.fault", frame)))
        return false;
    fx_pass_remove(pass, loop->first, loop->first + 1);
    fx_pass_remove(pass, closing - 1, closing);
    fx_pass_wrap_tokens(pass, loop->first, end_of_statement(loop), "{", "}");
    return true;
}

static bool rewrite_try(Rewriter *rewriter, FxNode *statement, GError **error)
{
    FxPass *pass = rewriter->pass;
    const FxNode *condition = statement->child;
    guint32 marker =
        find_token(pass->text, rewriter->try_marker, condition->first, condition->last);
    if (marker == FX_NO_TOKEN || condition->cursor.kind != CXCursor_UnaryExpr)
        return true;
    const FxNode *jump = jump_into(pass, statement);
    if (jump)
        return fail_at(pass->text, jump->first, error,
                       "this jumps into FX_TRY or FX_CATCH: move the label out of it");

    g_autoptr(GHashTable) names = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GString) stores = g_string_new(nullptr);
    const char *frame = fx_pass_new_name(pass);
    Keeper keeper = {rewriter, statement, frame, names, stores};
    if (!keep_locals(&keeper, error))
        return false;
    keep_statics(&keeper);
    fx_pass_wrap_tokens(pass, statement->first, end_of_statement(statement),
                        fx_pass_format(pass,
                                       "{struct __fxsan_frame %s "
                                       "__attribute__((__cleanup__(__fxsan_leave)));"
                                       "%s__fxsan_enter(&%s);",
                                       frame, stores->str, frame),
                        "}");
    replace_once(rewriter, condition->first, "!");
    replace_once(rewriter, marker, fx_pass_format(pass, "%s.jump", frame));
    return rewrite_catch(rewriter, condition->next, frame) ||
           fail_at(pass->text, statement->first, error,
                   "this FX_TRY is not followed by its FX_CATCH: put braces around what is tried");
}

bool fx_catching_rewrite(FxPass *pass, GError **error)
{
    const FxText *text = pass->text;
    const FxDefinition *function = pass->function;
    guint32 first = function->body;
    guint32 last = text->tokens[first].partner;
    guint32 unable = find_word(text, "fxsan_cannot_try_", first, last);
    if (unable != FX_NO_TOKEN) {
        fx_pass_warn(pass, unable, "FX_TRY catches nothing on this target, which has no setjmp");
        return true;
    }
    g_autoptr(GHashTable) replaced = g_hash_table_new(nullptr, nullptr);
    Rewriter rewriter = {pass, fx_symbols_find(text->symbols, "fxsan_try_"),
                         fx_symbols_find(text->symbols, "fxsan_caught_"), replaced};
    guint32 marker = find_token(text, rewriter.try_marker, first, last);
    if (marker != FX_NO_TOKEN && !pass->variables)
        return fail_at(text, marker, error,
                       "FX_TRY is in a function that cannot be parsed: move it to one of its own");

    FxNode *root = function->node;
    for (FxNode *node = root; node && marker != FX_NO_TOKEN; node = fx_node_following(node, root))
        if (node->cursor.kind == CXCursor_IfStmt && !rewrite_try(&rewriter, node, error))
            return false;
    for (guint32 at = first;
         (at = find_token(text, rewriter.catch_marker, at, last)) != FX_NO_TOKEN; at++)
        if (!g_hash_table_contains(replaced, GUINT_TO_POINTER(at)))
            return fail_at(text, at, error, "FX_CATCH does not follow an FX_TRY");
    return true;
}
