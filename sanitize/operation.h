/* One integer operation: how it can fault, and the statements that do it with checks. */
#pragma once

#include "sanitize/pass.h"

typedef struct {
    FxOperator op;
    guint32 token;
    FxInteger type;       /* of the left operand and the result */
    FxInteger right_type; /* the same, except in a shift */
    FxInterval left;
    FxInterval right;
    bool is_negation; /* a subtraction from 0 that was written `-x` */
} FxOperation;

/* Whether it can fault in a way that is to be checked. */
bool fx_operation_is_risky(const FxPass *pass, const FxOperation *operation);

/* Either statements that leave the value in a new variable, or none and an expression, which is to
 * be evaluated once. */
typedef struct {
    const char *statements;
    const char *value;
} FxComputation;

/* Whether the next risky operation will be a call, which reads each operand once. */
bool fx_operation_is_call(const FxPass *pass);

/* The operands may be read more than once. */
FxComputation fx_operation_compute(FxPass *pass, const FxOperation *operation, const char *left,
                                   const char *right);

/* For an operator that must stay as it is: checks what the right operand alone can tell. */
void fx_operation_guard(FxPass *pass, const FxOperation *operation, FxPhrase *right);

const char *fx_operator_spelling(FxOperator op);
