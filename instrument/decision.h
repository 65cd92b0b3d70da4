/* Finds the decisions of a function: its expressions of `&&`, `||` and `!`, and the first operands
 * of its `?:`. */
#pragma once

#include "instrument/routine.h"

typedef enum {
    FX_LOGIC_CONDITION,
    FX_LOGIC_CONSTANT,
    FX_LOGIC_NOT,
    FX_LOGIC_CHAIN /* a && b && c, or a || b || c */
} FxLogicKind;

typedef struct FxLogic FxLogic;
struct FxLogic {
    FxLogicKind kind;
    FxNode *node;
    bool value;        /* of a constant; or of a chain, that which cuts it short: true for || */
    FxLogic *operands; /* the first; a chain has no constant ones */
    FxLogic *next;
    FxLogic *previous;
    FxLogic *last_operand;
    bool may_stop;
    FxPoint *count[2]; /* how often it is false, and true */
    FxPoint *decided[2];
    GString *code[2]; /* what is to run when it is false, and true */
    guint32 state;    /* from 1, the variable that tells which operand of a chain came last */
};

/* Says how often the condition of a statement is false and true, which spares probes if it is a
 * decision. */
void fx_decisions_note_outcomes(FxRoutines *routines, FxRange condition, FxPoint *when_false,
                                FxPoint *when_true);

/* The decisions under `root`, outer ones first, as FxLogic in `arena`. Constants are left out, and
 * so is whatever comes wholly from one macro use or is never evaluated. */
GPtrArray *fx_decisions_find(const FxRoutines *routines, FxNode *root, FxArena *arena);
