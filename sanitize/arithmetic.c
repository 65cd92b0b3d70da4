/* Checks the binary operators and negation.
 *
 *     f() + b * 2   becomes   ({ int l = f(); int r = ({ CHECKED v = b * 2; v; });
 *                                CHECKED w = l + r; w; })
 *
 * A chain such as `a + b - c + d` is one block with a step for each operator, so that it gets no
 * deeper however long it is. */
#include "sanitize/operation.h"
#include "sanitize/rules.h"

static bool is_arithmetic(const FxPhrase *phrase)
{
    return phrase->kind == FX_PHRASE_BINARY && phrase->op < FX_OPERATOR_LESS &&
           phrase->integer.bits && phrase->child->integer.bits && phrase->child->next->integer.bits;
}

static FxOperation operation_of(const FxPhrase *phrase)
{
    const FxPhrase *left = phrase->child;
    return (FxOperation){
        phrase->op,        phrase->token, phrase->integer, left->next->integer, left->range,
        left->next->range, false};
}

/* The operators down the left side of `top`, as far as the last that needs a check. */
static GPtrArray *chain_from(const FxPass *pass, FxPhrase *top)
{
    GPtrArray *chain = g_ptr_array_new();
    guint length = 0;
    for (FxPhrase *link = top; is_arithmetic(link); link = fx_phrase_bare(link->child)) {
        FxOperation operation = operation_of(link);
        g_ptr_array_add(chain, link);
        if (fx_operation_is_risky(pass, &operation))
            length = chain->len;
    }
    g_ptr_array_set_size(chain, (gint)length);
    return chain;
}

/* Returns the text that stands for an operand. Either that replaces the operand, or `declaration`
 * is set to what must precede it. */
static const char *take_operand(FxPass *pass, const FxPhrase *operand, bool may_wait,
                                const char **declaration)
{
    const char *atom = may_wait ? fx_pass_atom(pass, operand) : nullptr;
    if (atom) {
        fx_pass_remove(pass, operand->first, operand->last);
        *declaration = "";
        return atom;
    }
    const char *name = fx_pass_new_name(pass);
    *declaration = fx_pass_format(pass, "%s %s=", operand->integer.name, name);
    return name;
}

/* The left operand of `link` is the step before, less the parentheses around it. */
static const char *take_previous(FxPass *pass, const FxPhrase *link, const char *previous)
{
    const FxPhrase *left = link->child;
    const FxPhrase *inner = fx_phrase_bare(left);
    if (inner->first > left->first) {
        fx_pass_remove(pass, left->first, inner->first - 1);
        fx_pass_remove(pass, inner->last + 1, left->last);
    }
    return left->integer.name == inner->integer.name
               ? previous
               : fx_pass_format(pass, "((%s)%s)", left->integer.name, previous);
}

/* Leaves a step's value in a variable: in `spare`, if there is one. */
static FxComputation keep(FxPass *pass, FxComputation step, FxInteger type, const char *spare)
{
    if (*step.statements)
        return step;
    if (spare)
        return (FxComputation){fx_pass_format(pass, "%s=%s;", spare, step.value), spare};
    const char *name = fx_pass_new_name(pass);
    return (FxComputation){fx_pass_format(pass, "%s %s=%s;", type.name, name, step.value), name};
}

static void write_chain(FxPass *pass, const GPtrArray *chain)
{
    const FxPhrase *lowest = chain->pdata[chain->len - 1];
    const char *opening = nullptr;
    FxComputation step = {
        "", take_operand(pass, lowest->child, !lowest->child->next->has_effects, &opening)};
    for (guint i = chain->len; i > 0; i--) {
        FxPhrase *link = chain->pdata[i - 1];
        const char *left = link == lowest ? step.value : take_previous(pass, link, step.value);
        const char *spare = left == step.value && (link != lowest || *opening) ? left : nullptr;
        const char *declaration = nullptr;
        const char *right = take_operand(pass, link->child->next, true, &declaration);
        fx_edits_replace(pass->edits, link->token, ";%s%s", step.statements, declaration);
        FxOperation operation = operation_of(link);
        step = fx_operation_compute(pass, &operation, left, right);
        if (i > 1)
            step = keep(pass, step, link->integer, spare);
        link->is_done = true;
    }
    fx_pass_wrap(pass, chain->pdata[0], fx_pass_format(pass, "({%s", opening),
                 fx_pass_format(pass, ";%s%s;})", step.statements, step.value));
}

void fx_check_binary(FxPass *pass, FxPhrase *phrase)
{
    if (phrase->is_done || !is_arithmetic(phrase))
        return;
    FxOperation operation = operation_of(phrase);
    if (phrase->is_odd) {
        fx_operation_guard(pass, &operation, phrase->child->next);
    } else if (fx_operation_is_risky(pass, &operation)) {
        g_autoptr(GPtrArray) chain = chain_from(pass, phrase);
        write_chain(pass, chain);
    }
}

void fx_check_negation(FxPass *pass, FxPhrase *phrase)
{
    FxOperation operation = {FX_OPERATOR_SUBTRACT,
                             phrase->token,
                             phrase->integer,
                             phrase->integer,
                             fx_interval_exactly(0),
                             phrase->child->range,
                             true};
    if (!phrase->integer.bits || phrase->is_odd || !fx_operation_is_risky(pass, &operation))
        return;
    const char *declaration = nullptr;
    const char *operand = take_operand(pass, phrase->child, true, &declaration);
    FxComputation step = fx_operation_compute(pass, &operation, "0", operand);
    fx_pass_remove(pass, phrase->token, phrase->token);
    fx_pass_wrap(pass, phrase, fx_pass_format(pass, "({%s", declaration),
                 fx_pass_format(pass, ";%s%s;})", step.statements, step.value));
}
