/* Finds the outline of a declaration from its tokens alone. */
#include "instrument/declaration.h"

#include <string.h>

static FxSymbol symbol_at(const FxText *text, guint32 token)
{
    return text->tokens[token].symbol;
}

static bool ends_group(FxSymbol symbol)
{
    return symbol == FX_END || symbol == '}' || symbol == ')' || symbol == ']';
}

static bool begins_attribute(const FxText *text, guint32 token)
{
    if (symbol_at(text, token) == '[')
        return symbol_at(text, token + 1) == '[';
    return fx_text_has(text, token, FX_ATTRIBUTE) && symbol_at(text, token + 1) == '(';
}

guint32 fx_declaration_skip_attributes(const FxText *text, guint32 token)
{
    while (begins_attribute(text, token))
        token = fx_text_skip(text, token + (symbol_at(text, token) != '['));
    return token;
}

guint32 fx_declaration_skip_specifier(const FxText *text, guint32 token)
{
    if (fx_text_has(text, token, FX_HAS_OPERAND) && symbol_at(text, token + 1) == '(')
        return fx_text_skip(text, token + 1);
    if (!fx_text_has(text, token, FX_TAG))
        return fx_declaration_skip_attributes(text, token);
    guint32 at = fx_declaration_skip_attributes(text, token + 1);
    at += fx_text_is_identifier(text, at) ? 1 : 0;
    if (symbol_at(text, token) == FX_ENUM && symbol_at(text, at) == ':')
        for (at++; fx_text_has(text, at, FX_WORD);)
            at++;
    return symbol_at(text, at) == '{' ? fx_text_skip(text, at) : at;
}

/* In `f(a, b) int a; int b; {`, the brace, given the first `int`; otherwise FX_NO_TOKEN. */
static guint32 old_style_body(const FxText *text, guint32 token)
{
    if (!fx_text_has(text, token, FX_WORD) || fx_text_has(text, token, FX_ATTRIBUTE | FX_ASM))
        return FX_NO_TOKEN;
    while (!ends_group(symbol_at(text, token)) && symbol_at(text, token) != '=') {
        if (symbol_at(text, token) == '{')
            return symbol_at(text, token - 1) == ';' ? token : FX_NO_TOKEN;
        token = MAX(fx_declaration_skip_specifier(text, token), fx_text_skip(text, token));
    }
    return FX_NO_TOKEN;
}

/* Whether the `(` at `token` directly follows a name or a declarator in parentheses. */
static bool follows_declarator(const FxText *text, guint32 token, guint32 first)
{
    return token > first &&
           (fx_text_is_identifier(text, token - 1) || symbol_at(text, token - 1) == ')');
}

FxDeclaration fx_declaration_read(const FxText *text, guint32 first)
{
    FxDeclaration declaration = {first, first, FX_NO_TOKEN, false, true};
    /* The head of a definition has only words, stars and brackets, and one list of parameters. */
    bool may_define = fx_text_has(text, fx_declaration_skip_attributes(text, first), FX_WORD) ||
                      symbol_at(text, first) == '*';
    bool has_parameters = false;
    guint32 at = first;
    while (symbol_at(text, at) != ';' && !ends_group(symbol_at(text, at))) {
        FxSymbol symbol = symbol_at(text, at);
        guint32 next = fx_declaration_skip_specifier(text, at);
        if (next == at) {
            next = fx_text_skip(text, at);
            if (symbol == '{' && may_define && has_parameters) {
                declaration.body = at;
            } else if (symbol == '(' && may_define) {
                bool follows = follows_declarator(text, at, first);
                has_parameters |= follows || (at > first && symbol_at(text, at + 1) == '*') ||
                                  (at > first && fx_text_has(text, at - 1, FX_DECLARES));
                if (follows)
                    declaration.body = old_style_body(text, next);
            }
            may_define &=
                symbol == '(' || symbol == '[' || symbol == '*' || fx_text_has(text, at, FX_WORD);
        }
        if (declaration.body != FX_NO_TOKEN) {
            declaration.last = text->tokens[declaration.body].partner;
            return declaration;
        }
        declaration.assigns |= symbol == '=';
        declaration.automatic &= !fx_text_has(text, at, FX_NOT_AUTOMATIC);
        at = next;
    }
    declaration.last = symbol_at(text, at) == ';' || at == first ? at : at - 1;
    return declaration;
}

guint32 fx_declaration_parameters(const FxText *text, const FxDeclaration *declaration,
                                  guint32 *name)
{
    guint32 end = MIN(declaration->body, declaration->last);
    *name = FX_NO_TOKEN;
    for (guint32 at = declaration->first; at < end;
         at = MAX(fx_declaration_skip_specifier(text, at), at + 1)) {
        if (fx_text_is_identifier(text, at))
            *name = at;
        /* Not `type (*name)(...)` or `type (name)(...)`, whose first brackets hold the name. */
        if (symbol_at(text, at) == '(' && *name != FX_NO_TOKEN &&
            follows_declarator(text, at, declaration->first) && symbol_at(text, at + 1) != '*' &&
            symbol_at(text, fx_text_skip(text, at)) != '(')
            return at;
    }
    return FX_NO_TOKEN;
}

GArray *fx_declaration_attributes(const FxText *text, guint32 first, guint32 end)
{
    GArray *names = g_array_new(false, false, sizeof(guint32));
    for (guint32 at = first; at < end; at++) {
        if (!begins_attribute(text, at))
            continue;
        guint32 list = at + 1;
        if (symbol_at(text, list) == '(' && symbol_at(text, list + 1) == '(')
            list++;
        for (guint32 name = list + 1; name < text->tokens[list].partner;
             name = fx_text_skip(text, name))
            if (fx_text_has(text, name, FX_WORD) && symbol_at(text, name + 1) != ':')
                g_array_append_val(names, name);
    }
    return names;
}

bool fx_declaration_attribute_is(const FxText *text, guint32 token, const char *const *names)
{
    const char *spelling = fx_text_spelling(text, token);
    spelling += strncmp(spelling, "__", 2) == 0 ? 2 : 0;
    for (; *names; names++) {
        gsize length = strlen(*names);
        if (strncmp(spelling, *names, length) == 0 &&
            (!spelling[length] || strcmp(spelling + length, "__") == 0))
            return true;
    }
    return false;
}

bool fx_declaration_any_attribute_is(const FxText *text, const GArray *tokens,
                                     const char *const *names)
{
    FX_ARRAY_FOREACH (guint32, token, tokens)
        if (fx_declaration_attribute_is(text, *token, names))
            return true;
    return false;
}

bool fx_declaration_has_attribute(const FxText *text, guint32 first, guint32 end,
                                  const char *const *names)
{
    g_autoptr(GArray) tokens = fx_declaration_attributes(text, first, end);
    return fx_declaration_any_attribute_is(text, tokens, names);
}
