/* Spares a function the search for its counters, where all its callers can hand them over. */
#include "instrument/handover.h"

#include "common/each.h"

/* Words that let a function see its own signature. clang's __PRETTY_FUNCTION__ spells it out. */
static bool sees_signature(const FxUnit *unit, const FxRoutine *routine)
{
    bool is_clang = unit->routines->syntax->target->compiler == FX_COMPILER_CLANG;
    FxSymbol pretty = fx_symbols_find(unit->text->symbols, "__PRETTY_FUNCTION__");
    FxSymbol arguments = fx_symbols_find(unit->text->symbols, "__builtin_apply_args");
    for (guint32 at = routine->body->first; at < routine->body->last; at++) {
        FxSymbol symbol = unit->text->tokens[at].symbol;
        if ((is_clang && symbol == pretty) || symbol == arguments)
            return true;
    }
    return false;
}

/* The `)` of a declaration's parameters, if one more can be added to them. */
static guint32 extensible_list_end(const FxUnit *unit, const FxDeclaration *declaration)
{
    const FxText *text = unit->text;
    guint32 name = 0;
    guint32 open = fx_declaration_parameters(text, declaration, &name);
    guint32 close = text->tokens[open].partner;
    /* In `f(a)` and `f(a, b)` the first word may be a type or, in the old style, a name. */
    bool may_be_old = fx_text_is_identifier(text, open + 1) &&
                      (open + 2 == close || text->tokens[open + 2].symbol == ',');
    bool is_odd_void = text->tokens[close - 1].symbol == FX_VOID && open + 2 != close;
    bool is_unspecified = open + 1 == close && !fx_target_is_c23(unit->routines->syntax->target);
    return is_unspecified || may_be_old || is_odd_void ||
                   text->tokens[close - 1].symbol == FX_ELLIPSIS
               ? FX_NO_TOKEN
               : close;
}

static void find_takers(const FxUnit *unit)
{
    const FxRoutines *routines = unit->routines;
    FX_ARRAY_FOREACH (FxRoutine, routine, routines->routines)
        if (routine->is_private)
            routine->frame->is_handed_base = !sees_signature(unit, routine);
    FX_ARRAY_FOREACH (FxDeclaration, declaration, routines->syntax->declarations) {
        const FxRoutine *routine = fx_routines_declared_by(routines, declaration);
        if (routine && routine->is_private && extensible_list_end(unit, declaration) == FX_NO_TOKEN)
            routine->frame->is_handed_base = false;
    }
}

static bool takes_base(const FxRoutine *routine)
{
    return routine->is_private && routine->frame->is_handed_base && routine->frame->uses_base;
}

/* A function that takes the base makes its callers use it. */
static void spread_to_callers(const FxRoutine *routine)
{
    for (guint i = 0; takes_base(routine) && i < routine->callers->len; i++) {
        const FxRoutine *caller = routine->callers->pdata[i];
        if (!caller->frame->uses_base) {
            caller->frame->uses_base = true;
            spread_to_callers(caller);
        }
    }
}

static void append_to_list(const FxUnit *unit, guint32 close, const char *text)
{
    FxSymbol previous = unit->text->tokens[close - 1].symbol;
    if (previous == FX_VOID)
        fx_edits_replace(unit->edits, close - 1, "%s", text);
    else
        fx_edits_before(unit->edits, FX_LAYER_CALL, close, "%s%s", previous == '(' ? "" : ", ",
                        text);
}

void fx_handover_edit(const FxUnit *unit)
{
    const FxRoutines *routines = unit->routines;
    find_takers(unit);
    FX_ARRAY_FOREACH (FxRoutine, routine, routines->routines)
        spread_to_callers(routine);
    FX_ARRAY_FOREACH (FxDeclaration, declaration, routines->syntax->declarations) {
        const FxRoutine *routine = fx_routines_declared_by(routines, declaration);
        if (routine && takes_base(routine))
            append_to_list(unit, extensible_list_end(unit, declaration), FX_BASE_DECLARATION);
    }
    FX_ARRAY_FOREACH (FxRoutine, routine, routines->routines) {
        for (guint i = 0; i < routine->calls->len; i++) {
            const FxCall *call = routine->calls->pdata[i];
            if (takes_base(call->callee))
                append_to_list(unit, call->node->last, FX_BASE);
        }
    }
}
