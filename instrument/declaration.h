/* Finds the outline of a declaration from its tokens alone: where it ends, and whether it defines a
 * function. This holds for all of GNU C, including what libclang rejects. */
#pragma once

#include "common/each.h"
#include "instrument/text.h"

typedef struct {
    guint32 first;
    guint32 last;   /* its `;`, or the closing brace of its body */
    guint32 body;   /* the opening brace if it defines a function, else FX_NO_TOKEN */
    bool assigns;   /* it has an `=` outside all brackets */
    bool automatic; /* it has no static, extern or typedef */
} FxDeclaration;

/* Reads the declaration or expression statement that begins at `first`. It stops short at the end
 * of the enclosing brackets or of the text. */
FxDeclaration fx_declaration_read(const FxText *text, guint32 first);

/* The `(` of the first parameter list in a declaration, and the name before it. Returns FX_NO_TOKEN
 * if there is none. */
guint32 fx_declaration_parameters(const FxText *text, const FxDeclaration *declaration,
                                  guint32 *name);

/* The first token from `token` on that is not part of an attribute. */
guint32 fx_declaration_skip_attributes(const FxText *text, guint32 token);

/* Steps over `struct tag { ... }`, `enum tag : type { ... }`, `typeof(...)` or an attribute.
 * Returns `token` if it begins none of them. */
guint32 fx_declaration_skip_specifier(const FxText *text, guint32 token);

/* The tokens, as guint32, that name an attribute from `first` up to but not including `end`. */
GArray *fx_declaration_attributes(const FxText *text, guint32 first, guint32 end);

/* Whether the attribute name at `token` is among `names`, with or without __underscores__. */
bool fx_declaration_attribute_is(const FxText *text, guint32 token, const char *const *names);

/* The same for any of the `tokens` that fx_declaration_attributes() gave. */
bool fx_declaration_any_attribute_is(const FxText *text, const GArray *tokens,
                                     const char *const *names);

/* Whether any attribute from `first` up to `end` has one of the `names`. */
bool fx_declaration_has_attribute(const FxText *text, guint32 first, guint32 end,
                                  const char *const *names);
