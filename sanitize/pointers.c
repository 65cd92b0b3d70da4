/* Checks for the two faults after which no program can go on.
 *
 *     p->next                   becomes   ({ if (!p) STOP; p; })->next
 *     __builtin_unreachable()   becomes   (STOP, __builtin_unreachable()) */
#include "sanitize/rules.h"

/* Whether an lvalue is read or written. `&p->m` and `p->array` only work out an address. */
static bool is_accessed(const FxPhrase *phrase)
{
    for (;;) {
        const FxPhrase *user = fx_phrase_user(phrase);
        if (user->kind == FX_PHRASE_DECAY) {
            user = fx_phrase_user(user);
            if (user->kind != FX_PHRASE_SUBSCRIPT && user->kind != FX_PHRASE_DEREFERENCE &&
                user->kind != FX_PHRASE_ARROW)
                return false;
        } else if (user->kind != FX_PHRASE_DOT) {
            return user->kind != FX_PHRASE_ADDRESS;
        }
        phrase = user;
    }
}

static bool is_function(CXType type)
{
    return type.kind == CXType_FunctionProto || type.kind == CXType_FunctionNoProto;
}

/* The pointer from which an address is worked out: `p` in `(char *)p + 4` and in `(*p)()`. */
static FxPhrase *origin_of(FxPhrase *pointer)
{
    for (;;) {
        const FxPhrase *bare = fx_phrase_bare(pointer);
        if (bare->kind == FX_PHRASE_BINARY)
            pointer = fx_phrase_base(bare);
        else if ((bare->kind == FX_PHRASE_CAST && !bare->child->integer.bits) ||
                 (bare->kind == FX_PHRASE_DEREFERENCE && is_function(bare->type)))
            pointer = bare->child;
        else
            return pointer;
    }
}

static bool may_be_null(const FxPhrase *pointer)
{
    const FxPhrase *bare = fx_phrase_bare(pointer);
    if (bare->variable && bare->variable->only_value)
        bare = fx_phrase_bare(bare->variable->only_value);
    if (bare->kind == FX_PHRASE_CAST && bare->child->integer.bits)
        return fx_interval_has(bare->child->range, 0);
    if (bare->kind == FX_PHRASE_LEAF && !bare->variable)
        return clang_getCursorReferenced(bare->node->cursor).kind != CXCursor_FunctionDecl;
    return bare->kind != FX_PHRASE_DECAY && bare->kind != FX_PHRASE_ADDRESS;
}

void fx_check_null(FxPass *pass, FxPhrase *phrase)
{
    bool is_call = phrase->kind == FX_PHRASE_CALL;
    if (!fx_pass_wants(pass, FX_CHECK_NULL, phrase->token) ||
        (!is_call && (phrase->type.kind == CXType_Void || is_function(phrase->type))))
        return;
    FxPhrase *pointer =
        phrase->kind == FX_PHRASE_SUBSCRIPT ? fx_phrase_base(phrase) : phrase->child;
    if (pointer->type.kind == CXType_Vector || pointer->type.kind == CXType_ExtVector)
        return;
    pointer = origin_of(pointer);
    if (!may_be_null(pointer) || (!is_call && !is_accessed(phrase)))
        return;
    const char *value = fx_guard_value(pass, pointer);
    const char *message =
        is_call ? "call through a null pointer"
                : fx_pass_format(pass, "access to %s through a null pointer",
                                 phrase->kind == FX_PHRASE_ARROW
                                     ? fx_pass_format(pass, "member '%s'",
                                                      fx_text_spelling(pass->text, phrase->last))
                                     : fx_pass_type_name(pass, phrase->type));
    FxFaultSite site = {.fault = FX_FAULT_NULL, .token = phrase->token, .message = message};
    fx_guard(pass, pointer, value, fx_pass_check(pass, fx_pass_format(pass, "!%s", value), site));
}

void fx_check_unreachable(FxPass *pass, FxPhrase *phrase)
{
    if (!g_str_equal(fx_phrase_callee(pass->text, phrase), "__builtin_unreachable") ||
        !fx_pass_wants(pass, FX_CHECK_UNREACHABLE, phrase->first))
        return;
    FxFaultSite site = {.fault = FX_FAULT_UNREACHABLE,
                        .token = phrase->first,
                        .message = "__builtin_unreachable() was reached"};
    fx_pass_wrap(pass, phrase, fx_pass_format(pass, "(%s,", fx_pass_report(pass, site)), ")");
}
