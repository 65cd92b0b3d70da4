/* The sanitizer's pass over a unit. For each function: find its variables, build its phrases, bound
 * their values, then give each phrase to the rules for its kind. */
#include "sanitize/sanitize.h"

#include "sanitize/catching.h"
#include "sanitize/rules.h"
#include "sanitize/values.h"

typedef void (*Rule)(FxPass *pass, FxPhrase *phrase);

/* Of two rules that guard the same operand, the later one runs first in the program. */
static const Rule rules[][3] = {
    [FX_PHRASE_CONVERSION] = {fx_warn_of_narrowing, fx_check_floating_conversion},
    [FX_PHRASE_CAST] = {fx_check_floating_conversion},
    [FX_PHRASE_BINARY] = {fx_check_binary},
    [FX_PHRASE_UPDATE] = {fx_warn_of_narrowing, fx_check_update},
    [FX_PHRASE_NEGATION] = {fx_check_negation},
    [FX_PHRASE_DEREFERENCE] = {fx_check_bounds, fx_check_null},
    [FX_PHRASE_SUBSCRIPT] = {fx_check_bounds, fx_check_null},
    [FX_PHRASE_ARROW] = {fx_check_bounds, fx_check_null},
    [FX_PHRASE_CALL] = {fx_keep_object_alive, fx_check_unreachable, fx_check_null},
    [FX_PHRASE_COMPOUND_LITERAL] = {fx_keep_object_alive},
    [FX_PHRASE_LENGTH] = {fx_check_length},
};

/* The `do ... while (0)` of a macro is none. */
static bool is_loop(const FxPhrase *phrase)
{
    if (phrase->node->cursor.kind != CXCursor_DoStmt)
        return phrase->kind == FX_PHRASE_WHILE || phrase->kind == FX_PHRASE_FOR;
    const FxPhrase *condition = phrase->child ? phrase->child->next : nullptr;
    return condition && !fx_interval_is_within(condition->range, 0, 0);
}

static void apply_rules(FxPass *pass, FxPhrase *phrase, bool in_loop)
{
    if (phrase->is_frozen)
        return;
    pass->in_loop = in_loop = in_loop || is_loop(phrase);
    if (phrase->kind < G_N_ELEMENTS(rules))
        for (gsize i = 0; i < G_N_ELEMENTS(*rules) && rules[phrase->kind][i]; i++)
            rules[phrase->kind][i](pass, phrase);
    for (FxPhrase *child = phrase->child; child; child = child->next) {
        child->is_enclosed |= phrase->is_enclosed && child->kind != FX_PHRASE_BLOCK;
        apply_rules(pass, child, in_loop);
    }
}

static FxNode *body_of(const FxDefinition *function)
{
    FxNode *node = function->node && !function->error ? function->node->child : nullptr;
    while (node && (node->cursor.kind != CXCursor_CompoundStmt || node->first != function->body))
        node = node->next;
    return node;
}

static void warn_of_unchecked(const FxPass *pass)
{
    const FxDefinition *function = pass->function;
    if (fx_pass_wants(pass, FX_CHECK_ALL, function->body))
        fx_text_warn(pass->text, function->name, "'%s' is compiled without checks: %s",
                     fx_text_spelling(pass->text, function->name),
                     function->error ? function->error : "libclang cannot parse it");
}

static bool check_function(FxPass *pass, const FxDefinition *function, GError **error)
{
    FxNode *body = body_of(function);
    g_autoptr(GHashTable) variables = body ? fx_variables_of(pass->text, function->node) : nullptr;
    pass->function = function;
    pass->variables = variables;
    if (!body)
        warn_of_unchecked(pass);
    if (!fx_catching_rewrite(pass, error))
        return false;
    if (body) {
        FxArena arena = {};
        FxPhrase *phrases = fx_phrases_build(pass->syntax, variables, body, &arena);
        fx_values_bound(pass->text, phrases, !function->inexact);
        apply_rules(pass, phrases, false);
        fx_crowding_end_function(pass->crowding, function, pass->edits);
        fx_arena_clear(&arena);
    }
    return true;
}

bool fx_sanitize(const FxSyntax *syntax, FxChecks checks, FxEdits *edits, GError **error)
{
    g_autoptr(FxSwitches) switches = fx_switches_new(syntax, checks, error);
    if (!switches)
        return false;
    FxPass pass;
    fx_pass_init(&pass, syntax, switches, edits);
    fx_catching_activate(&pass);
    bool ok = true;
    for (guint i = 0; ok && i < syntax->definitions->len; i++)
        ok = check_function(&pass, &g_array_index(syntax->definitions, FxDefinition, i), error);
    fx_pass_finish(&pass);
    return ok;
}
