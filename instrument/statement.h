/* The statements of a function body, delimited by their tokens.
 *
 * libclang tells what the code means, but it drops any statement that it cannot make sense of, and
 * it has no nested functions. Keywords and brackets give the outline whatever the compiler. */
#pragma once

#include "instrument/arena.h"
#include "instrument/declaration.h"

typedef enum {
    FX_STATEMENT_EMPTY,  /* `;`, perhaps with attributes */
    FX_STATEMENT_SIMPLE, /* an expression, a declaration or asm */
    FX_STATEMENT_BLOCK,
    FX_STATEMENT_LABELLED, /* labels and their statement, as a body without braces */
    FX_STATEMENT_LABEL,
    FX_STATEMENT_CASE, /* or default */
    FX_STATEMENT_IF,
    FX_STATEMENT_SWITCH,
    FX_STATEMENT_WHILE,
    FX_STATEMENT_DO,
    FX_STATEMENT_FOR,
    FX_STATEMENT_JUMP, /* goto, break, continue */
    FX_STATEMENT_RETURN,
    FX_STATEMENT_FUNCTION /* a nested function */
} FxStatementKind;

/* Tokens from `first` up to but not including `end`. */
typedef struct {
    guint32 first;
    guint32 end;
} FxRange;

/* In a list, a label is a statement of its own that ends with its colon. */
typedef struct FxStatement FxStatement;
struct FxStatement {
    FxStatementKind kind;
    guint32 first;
    guint32 keyword; /* the first token after any attributes */
    guint32 last;
    FxRange condition;      /* in a `for`, between its two semicolons */
    FxStatement *body;      /* or the first of a list */
    FxStatement *otherwise; /* after `else` */
    FxStatement *next;      /* in a list */
};

/* Reads the block that opens at `brace`. Statement expressions are left as tokens. Returns null if
 * the tokens are not C, or nest deeper than FX_MAX_NESTING. */
FxStatement *fx_statement_read_block(const FxText *text, guint32 brace, FxArena *arena);

/* Whether `({` opens a statement expression at `token`. */
bool fx_statement_opens_expression(const FxText *text, guint32 token);

/* Whether `break NAME` or `continue NAME` begins at `token`. */
bool fx_statement_is_named_jump(const FxText *text, guint32 token);

/* The token after the label, `case` or `default` at `token` and its colon; or `token` if there is
 * none. */
guint32 fx_statement_skip_label(const FxText *text, guint32 token);
