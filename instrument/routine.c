/* The functions of a unit as coverage sees them. */
#include "instrument/routine.h"

#include "instrument/openmp.h"

static bool is_literal(const FxText *text, FxRange range, FxSymbol digit, FxSymbol keyword)
{
    FxSymbol symbol = text->tokens[range.first].symbol;
    return range.end == range.first + 1 &&
           (symbol == digit || (symbol == keyword && fx_text_has(text, range.first, FX_KEYWORD)));
}

bool fx_routines_is_never_true(const FxText *text, FxRange condition)
{
    return is_literal(text, condition, '0', FX_FALSE);
}

bool fx_routines_is_always_true(const FxText *text, FxRange condition)
{
    return condition.first == condition.end || is_literal(text, condition, '1', FX_TRUE);
}

/* The style that a list of statements needs. `hidden` is set inside a statement expression. */
static FxStyle style_of_statements(const FxText *text, const FxStatement *statement, bool hidden)
{
    FxStyle style = FX_STYLE_SPARSE;
    for (; statement; statement = statement->next) {
        FxStatementKind kind = statement->kind;
        FxStyle body = style_of_statements(text, statement->body, hidden);
        FxStyle otherwise = style_of_statements(text, statement->otherwise, hidden);
        style = MAX(style, MAX(body, otherwise));
        if (hidden &&
            (kind == FX_STATEMENT_JUMP || kind == FX_STATEMENT_LABEL || kind == FX_STATEMENT_CASE))
            style = MAX(style, FX_STYLE_WARY);
        if (fx_statement_is_named_jump(text, statement->keyword))
            style = MAX(style, FX_STYLE_WARY);
        if (kind == FX_STATEMENT_FUNCTION)
            style = MAX(style, FX_STYLE_PLAIN);
        if (fx_openmp_before(text, statement->first).kind != FX_OPENMP_NONE)
            style = FX_STYLE_PARALLEL;
    }
    return style;
}

static FxStyle style_of_body(FxRoutines *routines, const FxStatement *body)
{
    const FxText *text = routines->syntax->text;
    if (!body)
        return FX_STYLE_SKIPPED;
    FxStyle style = style_of_statements(text, body, false);
    FxSymbol trying = fx_symbols_find(text->symbols, "fxsan_try_");
    for (guint32 at = body->first; at < body->last; at++) {
        if (text->tokens[at].symbol == trying) /* a fault jumps to its FX_CATCH from anywhere */
            style = MAX(style, FX_STYLE_PLAIN);
        if (!fx_statement_opens_expression(text, at))
            continue;
        const FxStatement *inner = fx_statement_read_block(text, at + 1, &routines->arena);
        FxStyle needed = inner ? style_of_statements(text, inner, true) : FX_STYLE_SKIPPED;
        style = MAX(style, needed);
    }
    return fx_declaration_has_attribute(text, body->first, body->last, FX_LIST("cleanup"))
               ? MAX(style, FX_STYLE_WARY)
               : style;
}

/* Skips the functions that any of their declarations rules out. */
static void obey_attributes(FxRoutines *routines)
{
    static const struct {
        const char *attribute;
        const char *reason;
    } refusals[] = {
        {"naked", "a naked function may hold nothing but assembly"},
        {"no_profile_instrument_function", "it has the attribute no_profile_instrument_function"},
    };
    const FxSyntax *syntax = routines->syntax;
    for (guint i = 0; i < syntax->declarations->len; i++) {
        const FxDeclaration *declaration = &g_array_index(syntax->declarations, FxDeclaration, i);
        FxRoutine *routine = fx_routines_declared_by(routines, declaration);
        for (gsize row = 0; routine && row < G_N_ELEMENTS(refusals); row++) {
            if (fx_declaration_has_attribute(syntax->text, declaration->first,
                                             MIN(declaration->body, declaration->last),
                                             FX_LIST(refusals[row].attribute))) {
                routine->style = FX_STYLE_SKIPPED;
                routine->skipped = refusals[row].reason;
            }
        }
    }
}

static void clear_routine(gpointer routine)
{
    g_ptr_array_unref(((FxRoutine *)routine)->calls);
    g_ptr_array_unref(((FxRoutine *)routine)->callers);
}

FxRoutines *fx_routines_new(const FxSyntax *syntax, FxStyle least)
{
    const FxText *text = syntax->text;
    FxRoutines *routines = g_new(FxRoutines, 1);
    *routines = (FxRoutines){syntax,
                             g_array_new(false, true, sizeof(FxRoutine)),
                             g_hash_table_new(nullptr, nullptr),
                             g_hash_table_new(nullptr, nullptr),
                             g_hash_table_new(nullptr, nullptr),
                             g_new0(guint8, text->count + 1),
                             g_new0(FxNode *, text->count + 1),
                             {}};
    g_array_set_clear_func(routines->routines, clear_routine);
    g_array_set_size(routines->routines, syntax->definitions->len);
    for (guint i = 0; i < syntax->definitions->len; i++) {
        FxRoutine *routine = &g_array_index(routines->routines, FxRoutine, i);
        routine->definition = &g_array_index(syntax->definitions, FxDefinition, i);
        routine->calls = g_ptr_array_new();
        routine->callers = g_ptr_array_new();
        routine->body = fx_statement_read_block(text, routine->definition->body, &routines->arena);
        FxStyle needed = style_of_body(routines, routine->body);
        routine->style = MAX(least, needed);
        if (routine->style == FX_STYLE_SKIPPED) {
            routine->body = nullptr;
            routine->skipped = "its statements are not C, or nest more than 20000 deep";
        }
        g_hash_table_insert(routines->by_name,
                            GUINT_TO_POINTER(text->tokens[routine->definition->name].symbol),
                            routine);
    }
    obey_attributes(routines);
    return routines;
}

void fx_routines_free(FxRoutines *routines)
{
    g_array_unref(routines->routines);
    g_hash_table_unref(routines->by_name);
    g_hash_table_unref(routines->call_at);
    g_hash_table_unref(routines->outcomes);
    g_free(routines->marks);
    g_free((gpointer)routines->expression_at);
    fx_arena_clear(&routines->arena);
    g_free(routines);
}

FxRoutine *fx_routines_named(const FxRoutines *routines, guint32 token)
{
    return g_hash_table_lookup(routines->by_name,
                               GUINT_TO_POINTER(routines->syntax->text->tokens[token].symbol));
}

FxRoutine *fx_routines_declared_by(const FxRoutines *routines, const FxDeclaration *declaration)
{
    guint32 name = 0;
    return fx_declaration_parameters(routines->syntax->text, declaration, &name) != FX_NO_TOKEN
               ? fx_routines_named(routines, name)
               : nullptr;
}

guint fx_routines_marks(const FxRoutines *routines, FxRange range)
{
    guint marks = 0;
    for (guint32 at = range.first; at < range.end; at = fx_routines_next(routines, at))
        marks |= routines->marks[at];
    return marks;
}

guint32 fx_routines_next(const FxRoutines *routines, guint32 token)
{
    return routines->marks[token] & FX_MARK_FOLDED ? routines->syntax->text->tokens[token].partner
                                                   : token + 1;
}

void fx_routines_fold(FxRoutines *routines, guint32 brace)
{
    FxRange block = {brace, routines->syntax->text->tokens[brace].partner};
    guint marks = fx_routines_marks(routines, block) & ~(guint)FX_MARK_CALL;
    routines->marks[brace] = (guint8)(marks | FX_MARK_FOLDED);
}

FxNode *fx_routines_expression(const FxRoutines *routines, FxRange range)
{
    FxNode *node = routines->expression_at[range.first];
    return node && node->last + 1 == range.end ? node : nullptr;
}
