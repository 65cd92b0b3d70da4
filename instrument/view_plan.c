/* Which tokens libclang is not to read, and which statements it must get in another shape. */
#include "instrument/view_plan.h"

#include <string.h>

#include "common/each.h"
#include "instrument/statement.h"

typedef struct {
    FxViewPlan plan;
    const FxText *text;
    bool is_gcc;
    FxArena arena;
} Planner;

static void drop(Planner *planner, guint32 first, guint32 end)
{
    memset(planner->plan.treatment + first, FX_VIEW_DROP, end - first);
}

static void flatten_function(Planner *planner, const FxStatement *function)
{
    const FxText *text = planner->text;
    FxDeclaration declaration = fx_declaration_read(text, function->first);
    guint32 name = 0;
    guint32 open = fx_declaration_parameters(text, &declaration, &name);
    if (open == FX_NO_TOKEN)
        return;
    planner->plan.treatment[declaration.body] = FX_VIEW_NESTED_BODY;
    g_hash_table_insert(planner->plan.openers, GUINT_TO_POINTER(declaration.body),
                        GUINT_TO_POINTER(open));
    if (text->tokens[declaration.body - 1].symbol == ';') {
        drop(planner, open + 1, declaration.body);
        planner->plan.treatment[text->tokens[open].partner] = FX_VIEW_KEEP;
    }
    for (guint32 at = function->first; at < function->last; at++)
        if (text->tokens[at].symbol == FX_RETURN ||
            (text->tokens[at].symbol == FX_AUTO && at < open))
            planner->plan.treatment[at] = FX_VIEW_DROP;
}

/* The end of the declaration that the head of an `if` or `switch` begins with, or FX_NO_TOKEN. */
static guint32 declaration_end(const FxText *text, FxRange head)
{
    for (guint32 at = head.first; at < head.end; at = fx_text_skip(text, at))
        if (text->tokens[at].symbol == ';')
            return at;
    guint32 at = fx_declaration_skip_attributes(text, head.first);
    if (fx_text_has(text, at, FX_DECLARES))
        return head.end;
    if (!fx_text_is_identifier(text, at))
        return FX_NO_TOKEN;
    /* `name *p = ...` can be no expression. */
    guint32 after_type = ++at;
    while (text->tokens[at].symbol == '*' || fx_text_has(text, at, FX_WORD))
        at++;
    return at > after_type && text->tokens[at].symbol == '=' ? head.end : FX_NO_TOKEN;
}

static void hoist_declaration(Planner *planner, const FxStatement *statement)
{
    guint32 end = declaration_end(planner->text, statement->condition);
    if (end == FX_NO_TOKEN)
        return;
    guint32 open = statement->keyword + 1;
    drop(planner, statement->first, open + 1);
    planner->plan.treatment[statement->keyword] = FX_VIEW_OPEN_SCOPE;
    planner->plan.treatment[end] = FX_VIEW_LATE_HEAD;
    planner->plan.scope_ends[statement->last]++;
    g_hash_table_insert(planner->plan.openers, GUINT_TO_POINTER(end), GUINT_TO_POINTER(open));
}

static void reshape(Planner *planner, const FxStatement *statement)
{
    for (; statement; statement = statement->next) {
        if (statement->kind == FX_STATEMENT_FUNCTION)
            flatten_function(planner, statement);
        else if (statement->kind == FX_STATEMENT_IF || statement->kind == FX_STATEMENT_SWITCH)
            hoist_declaration(planner, statement);
        reshape(planner, statement->body);
        reshape(planner, statement->otherwise);
    }
}

static void plan_user_function(Planner *planner, const FxDeclaration *function)
{
    const FxText *text = planner->text;
    for (guint32 at = function->body; at < function->last; at++) {
        bool opens_block = at == function->body || fx_statement_opens_expression(text, at - 1);
        if (opens_block && planner->is_gcc)
            reshape(planner, fx_statement_read_block(text, at, &planner->arena));
        else if (fx_statement_is_named_jump(text, at))
            drop(planner, at + 1, at + 2);
    }
}

/* gcc's `malloc` attribute may name a deallocator, which libclang takes for an error. */
static void plan_attributes(Planner *planner, const GArray *names)
{
    static const char *const allocator[] = {"malloc", nullptr};
    const FxText *text = planner->text;
    for (guint i = 0; i < names->len; i++) {
        guint32 name = g_array_index(names, guint32, i);
        if (text->tokens[name + 1].symbol == '(' &&
            fx_declaration_attribute_is(text, name, allocator))
            drop(planner, name + 1, fx_text_skip(text, name + 1));
    }
}

static void plan_unit(Planner *planner, const GArray *declarations, const GArray *attributes)
{
    const FxText *text = planner->text;
    drop(planner, 0, text->count);
    FX_ARRAY_FOREACH (FxDeclaration, declaration, declarations) {
        memset(planner->plan.treatment + declaration->first, FX_VIEW_KEEP,
               declaration->last - declaration->first + 1);
        if (declaration->body == FX_NO_TOKEN)
            continue;
        /* The bodies in system headers may be full of gcc's own built-ins. */
        if (fx_text_source(text, declaration->body)->system)
            drop(planner, declaration->body + 1, declaration->last);
        else
            plan_user_function(planner, declaration);
    }
    if (planner->is_gcc)
        plan_attributes(planner, attributes);
}

FxViewPlan fx_view_plan_new(const FxTarget *target, const GArray *declarations,
                            const GArray *attributes)
{
    const FxText *text = target->text;
    Planner planner = {.plan = {g_new0(guint8, text->count + 1), g_new0(guint16, text->count + 1),
                                g_hash_table_new(nullptr, nullptr)},
                       .text = text,
                       .is_gcc = target->compiler == FX_COMPILER_GCC};
    plan_unit(&planner, declarations, attributes);
    fx_arena_clear(&planner.arena);
    return planner.plan;
}

void fx_view_plan_clear(FxViewPlan *plan)
{
    g_free(plan->treatment);
    g_free(plan->scope_ends);
    g_hash_table_unref(plan->openers);
}
