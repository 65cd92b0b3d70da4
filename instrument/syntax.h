/* libclang's syntax tree of the user's functions, tied to the tokens of the text. */
#pragma once

#include <clang-c/Index.h>

#include "instrument/declaration.h"
#include "instrument/target.h"

/* One libclang cursor. Implicit conversions are nodes of kind CXCursor_UnexposedExpr. */
typedef struct FxNode FxNode;
struct FxNode {
    CXCursor cursor;
    FxNode *parent;
    FxNode *child; /* the first */
    FxNode *next;  /* sibling */
    guint32 first; /* token */
    guint32 last;
};

/* A function definition outside system headers. A nested function is part of its parent's tree,
 * where it stands as a declaration followed by a block. */
typedef struct {
    guint32 first;     /* token */
    guint32 name;      /* token */
    guint32 body;      /* token: the opening brace */
    FxNode *node;      /* the FunctionDecl, or null if libclang made nothing of it */
    const char *error; /* libclang's first error inside it, or null. Parts of the tree may then be
                          missing, or have wrong types */
    bool inexact;      /* it was parsed with stand-ins that may change sizes or constants */
} FxDefinition;

typedef struct {
    const FxText *text;
    const FxTarget *target;
    CXTranslationUnit unit;     /* Null if there are no definitions */
    const GArray *declarations; /* FxDeclaration: those at file scope that are in use, in order */
    GArray *attributes;         /* guint32: the token of each attribute's name, anywhere */
    GArray *definitions;        /* FxDefinition, in order */
    struct FxSyntaxStore *store;
} FxSyntax;

/* Reads the `declarations` of a text, and no others. All three must outlive the result. */
FxSyntax *fx_syntax_parse(const FxText *text, const GArray *declarations, const FxTarget *target,
                          GError **error);
void fx_syntax_free(FxSyntax *syntax);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxSyntax, fx_syntax_free)

/* The token at a libclang location. */
guint32 fx_syntax_token_at(const FxSyntax *syntax, CXSourceLocation location);

/* The node after `node` in a walk of `root`'s tree, parents first; null at the end. */
FxNode *fx_node_following(const FxNode *node, const FxNode *root);

/* Whether libclang can work out an expression. If so, sets `value` to it if it is an integer, and
 * otherwise to its truth. */
bool fx_node_is_constant(const FxNode *node, gint64 *value);

bool fx_node_is_void(const FxNode *node);

/* Whether a node is the initializer of a variable, rather than a part of its type. */
bool fx_node_is_initializer(const FxNode *node);

/* The expression inside any parentheses and implicit conversions. */
FxNode *fx_node_bare(FxNode *node);
