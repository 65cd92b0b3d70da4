/* Small questions about a phrase that several rules ask. */
#include "sanitize/phrases.h"

FxPhrase *fx_phrase_unwrap(const FxPhrase *phrase)
{
    while (phrase->kind == FX_PHRASE_PARENTHESES)
        phrase = phrase->child;
    return (FxPhrase *)phrase;
}

FxPhrase *fx_phrase_bare(const FxPhrase *phrase)
{
    while (phrase->kind == FX_PHRASE_PARENTHESES || phrase->kind == FX_PHRASE_CONVERSION)
        phrase = phrase->child;
    return (FxPhrase *)phrase;
}

FxPhrase *fx_phrase_user(const FxPhrase *phrase)
{
    FxPhrase *user = phrase->parent;
    while (user->kind == FX_PHRASE_PARENTHESES)
        user = user->parent;
    return user;
}

FxPhrase *fx_phrase_offset(const FxPhrase *phrase)
{
    return phrase->child->integer.bits ? phrase->child : phrase->child->next;
}

FxPhrase *fx_phrase_base(const FxPhrase *phrase)
{
    return phrase->child->integer.bits ? phrase->child->next : phrase->child;
}

bool fx_phrase_has_decision_at(const FxPhrase *phrase, guint32 edge)
{
    switch (phrase->kind) {
    case FX_PHRASE_LOGICAL_AND:
    case FX_PHRASE_LOGICAL_OR:
        return true;
    case FX_PHRASE_CONDITIONAL:
        if (edge == phrase->first)
            return true;
        break;
    case FX_PHRASE_CONVERSION:
    case FX_PHRASE_UPDATE:
    case FX_PHRASE_ASSIGNMENT:
    case FX_PHRASE_COMMA:
    case FX_PHRASE_OTHER:
        break;
    default:
        return false;
    }
    for (const FxPhrase *child = phrase->child; child; child = child->next)
        if (child->first == edge || child->last == edge)
            return fx_phrase_has_decision_at(child, edge);
    return false;
}

bool fx_phrase_is_floating(const FxPhrase *phrase)
{
    switch (phrase->type.kind) {
    case CXType_Half:
    case CXType_Float16:
    case CXType_Float:
    case CXType_Double:
    case CXType_LongDouble:
    case CXType_Float128:
    case CXType_Ibm128:
        return true;
    default:
        return false;
    }
}

const char *fx_phrase_callee(const FxText *text, const FxPhrase *call)
{
    const FxPhrase *callee = fx_phrase_bare(call->child);
    CXCursor cursor = callee->node->cursor;
    bool is_named = cursor.kind == CXCursor_DeclRefExpr &&
                    clang_getCursorReferenced(cursor).kind == CXCursor_FunctionDecl;
    return is_named ? fx_text_spelling(text, callee->first) : "";
}

guint fx_int_bits(const FxTarget *target)
{
    return fx_target_number(target, "__SIZEOF_INT__") == 2 ? 16 : 32;
}
