/* Keeps unnamed objects alive. A compound literal lives until the end of its block, and a structure
 * that a call returns until the end of the full expression; a check's own block would cut both
 * short. So where their address is used inside a check, they move to room in the user's block:
 *
 *     n += keep(&(T){1})   becomes   char room[sizeof(T)]; ...
 *                                    n += keep(&*(T *)memcpy(room, &(T){1}, sizeof(T))) */
#include "instrument/openmp.h"
#include "sanitize/rules.h"

static bool is_addressed(const FxPhrase *object)
{
    const FxPhrase *user = fx_phrase_user(object);
    while (user->kind == FX_PHRASE_DOT)
        user = fx_phrase_user(user);
    return user->kind == FX_PHRASE_DECAY || user->kind == FX_PHRASE_ADDRESS;
}

/* The token after which the enclosing block can take a declaration; or FX_NO_TOKEN if several
 * threads would share it. */
static guint32 declaration_point(const FxText *text, const FxPhrase *phrase)
{
    /* The block around `if (int x = ...)` has no braces. */
    for (; phrase->kind != FX_PHRASE_BLOCK || text->tokens[phrase->first].symbol != '{';
         phrase = phrase->parent)
        if (fx_openmp_before(text, phrase->first).kind != FX_OPENMP_NONE)
            return FX_NO_TOKEN;
    guint32 token = phrase->first;
    while (text->tokens[token + 1].symbol == FX_LOCAL_LABEL)
        for (token++; text->tokens[token].symbol != ';';)
            token++;
    return token;
}

/* tcc reuses no stack within a function. */
void fx_keep_object_alive(FxPass *pass, FxPhrase *phrase)
{
    bool is_literal = phrase->kind == FX_PHRASE_COMPOUND_LITERAL;
    if (!phrase->parent->is_enclosed || !pass->has_builtins ||
        (!is_literal && phrase->type.kind != CXType_Record) || !is_addressed(phrase))
        return;
    long long size = clang_Type_getSizeOf(phrase->type);
    guint32 point = declaration_point(pass->text, phrase);
    if (size <= 0 || point == FX_NO_TOKEN)
        return;
    const char *room = fx_pass_new_name(pass);
    const char *object = fx_pass_new_name(pass);
    const char *address = is_literal ? object : fx_pass_format(pass, "&%s", object);
    fx_edits_after(pass->edits, FX_LAYER_CHECK, point,
                   "char %s[%lld] __attribute__((__aligned__(%lld)));", room, size,
                   clang_Type_getAlignOf(phrase->type));
    fx_pass_wrap(
        pass, phrase, fx_pass_format(pass, "(*({__auto_type %s=%s", object, is_literal ? "&" : ""),
        fx_pass_format(pass, ";(__typeof__(%s))__builtin_memcpy(%s,(void*)%s,sizeof %s);}))",
                       address, room, address, room));
}
