/* A function's body as the rules see it: only what is evaluated when the program runs, with each
 * operator, type and variable looked up once. */
#pragma once

#include <stdbool.h>

#include "instrument/arena.h"
#include "sanitize/variables.h"

typedef enum {
    FX_PHRASE_OTHER,
    FX_PHRASE_LEAF, /* a literal, a name, or `sizeof` */
    FX_PHRASE_PARENTHESES,
    FX_PHRASE_CONVERSION, /* implicit */
    FX_PHRASE_DECAY,      /* from an array to a pointer */
    FX_PHRASE_CAST,
    FX_PHRASE_BINARY, /* arithmetic, or a comparison */
    FX_PHRASE_UPDATE, /* `a op= b`; or `++` and `--`, which have one child */
    FX_PHRASE_ASSIGNMENT,
    FX_PHRASE_COMMA,
    FX_PHRASE_LOGICAL_AND,
    FX_PHRASE_LOGICAL_OR,
    FX_PHRASE_NOT,
    FX_PHRASE_PLUS,
    FX_PHRASE_NEGATION,
    FX_PHRASE_COMPLEMENT,
    FX_PHRASE_ADDRESS,
    FX_PHRASE_DEREFERENCE,
    FX_PHRASE_SUBSCRIPT,
    FX_PHRASE_DOT,
    FX_PHRASE_ARROW,
    FX_PHRASE_CALL,
    FX_PHRASE_CONDITIONAL,
    FX_PHRASE_COMPOUND_LITERAL,
    FX_PHRASE_LENGTH, /* its child is the length of a variable-length array */
    FX_PHRASE_DECLARATOR,
    FX_PHRASE_BLOCK,
    FX_PHRASE_IF,
    FX_PHRASE_WHILE,
    FX_PHRASE_FOR
} FxPhraseKind;

typedef struct FxPhrase FxPhrase;
struct FxPhrase {
    FxPhraseKind kind;
    FxOperator op; /* of a BINARY or an UPDATE */
    FxNode *node;
    FxPhrase *parent;
    FxPhrase *child;
    FxPhrase *next;
    guint32 first; /* token */
    guint32 last;
    guint32 token; /* the operator, or else the first */

    CXType type;          /* canonical. A parameter that was declared as an array shows as one */
    FxInteger integer;    /* the same type */
    guint bit_field;      /* its width, or 0 */
    FxVariable *variable; /* that it names or declares */
    FxInterval range;     /* see fx_values_bound */
    guint32 entered_from; /* the earliest token from which a jump may lead to a label inside */

    bool is_constant; /* it reads no object and calls nothing */
    bool has_effects; /* it may write to an object */
    bool is_frozen;   /* it must keep its form, with all that it holds */
    bool is_odd;      /* gcc computes it at the width of a bit-field that is wider than int */

    bool is_done;     /* a rule further up has dealt with its operator */
    bool is_enclosed; /* a rule has put it in a block of its own */
};

/* The phrases of a block. They live in `arena`. */
FxPhrase *fx_phrases_build(const FxSyntax *syntax, FxVariables *variables, FxNode *body,
                           FxArena *arena);

/* The phrase inside any parentheses. */
FxPhrase *fx_phrase_unwrap(const FxPhrase *phrase);

/* The phrase inside any parentheses and implicit conversions, other than an array's decay. */
FxPhrase *fx_phrase_bare(const FxPhrase *phrase);

/* The nearest phrase around it that is not a pair of parentheses. */
FxPhrase *fx_phrase_user(const FxPhrase *phrase);

/* Of a subscript or a pointer sum: the operand that is the integer, and the other. */
FxPhrase *fx_phrase_offset(const FxPhrase *phrase);
FxPhrase *fx_phrase_base(const FxPhrase *phrase);

/* Whether `edge`, its first or last token, is also that of a chain of && or ||, or of the condition
 * of a ?: inside it. */
bool fx_phrase_has_decision_at(const FxPhrase *phrase, guint32 edge);

/* Whether it is a real floating value. */
bool fx_phrase_is_floating(const FxPhrase *phrase);

/* The name of the function that a call names directly, or else "". */
const char *fx_phrase_callee(const FxText *text, const FxPhrase *call);

/* The width of int on the target. */
guint fx_int_bits(const FxTarget *target);
