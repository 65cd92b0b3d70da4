/* Finds the names that each declaration at file scope brings in. */
#include "instrument/names.h"

enum {
    KNOWN_TYPE = 1 << 0,
    KNOWN_TAG = 1 << 1
};

FxNames fx_names_new(const FxText *text)
{
    return (FxNames){.text = text,
                     .known = g_new0(guint8, fx_symbols_count(text->symbols)),
                     .found = g_array_new(false, false, sizeof(FxSymbol))};
}

void fx_names_clear(FxNames *names)
{
    g_free(names->known);
    g_array_unref(names->found);
}

static FxSymbol symbol_at(const FxNames *names, guint32 token)
{
    return names->text->tokens[token].symbol;
}

static void add(FxNames *names, guint32 token, guint8 known)
{
    FxSymbol symbol = symbol_at(names, token);
    g_array_append_val(names->found, symbol);
    names->known[symbol] |= known;
}

static void read_enumerators(FxNames *names, guint32 brace)
{
    const FxText *text = names->text;
    for (guint32 at = brace + 1; at < text->tokens[brace].partner; at = fx_text_skip(text, at))
        if (at == brace + 1 || symbol_at(names, at - 1) == ',')
            add(names, at, 0);
}

/* Reads `struct tag`, `enum tag : type { ... }` or the like, but for its members. Returns its end.
 * A tag is brought in by its first mention, and again by its definition. */
static guint32 read_tag(FxNames *names, guint32 keyword)
{
    const FxText *text = names->text;
    guint32 tag = fx_declaration_skip_attributes(text, keyword + 1);
    guint32 end = fx_declaration_skip_specifier(text, keyword);
    bool defines = symbol_at(names, end - 1) == '}';
    if (fx_text_is_identifier(text, tag) &&
        (defines || !(names->known[symbol_at(names, tag)] & KNOWN_TAG)))
        add(names, tag, KNOWN_TAG);
    if (defines && symbol_at(names, keyword) == FX_ENUM)
        read_enumerators(names, text->tokens[end - 1].partner);
    return end;
}

/* Tags and enumerators have file scope however deep among members they stand. */
static guint32 read_specifier(FxNames *names, guint32 first, guint32 end)
{
    for (guint32 at = first; at < end; at++)
        if (fx_text_has(names->text, at, FX_TAG))
            read_tag(names, at);
    return end;
}

/* Whether a list of parameters opens at `token`, and not a part of a declarator such as `(*name)`.
 * No function returns a function or an array. */
static bool opens_parameters(const FxNames *names, guint32 token)
{
    if (symbol_at(names, token) != '(')
        return false;
    FxSymbol inside = symbol_at(names, fx_declaration_skip_attributes(names->text, token + 1));
    guint32 next = fx_text_skip(names->text, token);
    return inside != '*' && inside != '^' && inside != '(' && symbol_at(names, next) != '(' &&
           symbol_at(names, fx_declaration_skip_attributes(names->text, next)) != '[';
}

/* Reads a word that is no keyword. It may yet be a type or qualifier of the compiler's own. */
static guint32 read_word(FxNames *names, guint32 word)
{
    const FxText *text = names->text;
    guint32 next = fx_declaration_skip_attributes(text, word + 1);
    if ((names->known[symbol_at(names, word)] & KNOWN_TYPE) || symbol_at(names, next) == '*' ||
        (fx_text_has(text, next, FX_WORD) && !fx_text_has(text, next, FX_ASM)))
        return next;
    bool is_function = opens_parameters(names, next);
    if (symbol_at(names, next) == '(' && !is_function)
        return next;
    add(names, word, names->is_type ? KNOWN_TYPE : 0);
    names->plain += is_function ? 0 : 1;
    return is_function ? fx_text_skip(text, next) : next;
}

void fx_names_read(FxNames *names, const FxDeclaration *declaration)
{
    const FxText *text = names->text;
    g_array_set_size(names->found, 0);
    names->plain = 0;
    names->is_type = false;
    for (guint32 at = declaration->first; at < MIN(declaration->body, declaration->last);) {
        FxSymbol symbol = symbol_at(names, at);
        guint32 end = fx_declaration_skip_specifier(text, at);
        names->is_type |= symbol == FX_TYPEDEF;
        if (end != at)
            at = read_specifier(names, at, end);
        else if (fx_text_is_identifier(text, at))
            at = read_word(names, at);
        else if (symbol == ')' && symbol_at(names, at + 1) == '(')
            at = fx_text_skip(text, at + 1);
        else
            at = symbol == '(' ? at + 1 : fx_text_skip(text, at);
    }
}
