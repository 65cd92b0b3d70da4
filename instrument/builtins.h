/* What is known about the functions of the compiler and the C library. */
#pragma once

#include "instrument/syntax.h"

typedef enum {
    FX_CALL_MAY_STOP,  /* it may exit, jump, block or return twice */
    FX_CALL_MAY_FAULT, /* it is a few instructions that touch memory */
    FX_CALL_RETURNS,
    FX_CALL_PASSES_ON,  /* it returns, and evaluates each argument once: __builtin_expect */
    FX_CALL_UNEVALUATED /* its arguments are only looked at: __builtin_constant_p */
} FxCallKind;

/* The expression that names the function in a call, or null if the call is through a pointer. */
FxNode *fx_builtins_callee(const FxNode *call);

FxCallKind fx_builtins_classify(const FxSyntax *syntax, const FxNode *call);

/* Whether a call is declared never to return. */
bool fx_builtins_never_returns(const FxNode *call);
