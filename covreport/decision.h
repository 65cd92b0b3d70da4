/* Decisions as people read them: their text, and the inputs that MC/DC still needs. */
#pragma once

#include "covreport/source.h"

/* Gives each condition of `file` its text. */
void fx_decisions_quote(FxFile *file, FxSource *source);

/* The decision that begins with the row `first`, its conditions numbered: "C1 && !(C2 || C3)". */
char *fx_decision_formula(const FxConditionRow *first);

/* Inputs under which the condition `index` of that decision has the value `truth` and nothing
 * masks it: for each condition `T`, `F`, or `-` where it is not evaluated. Conditions of the same
 * text get the same value where that is possible. Null if constants rule out all inputs. */
char *fx_decision_inputs(const FxConditionRow *first, guint32 index, bool truth);

/* The inputs that the condition still needs: "needs C1=T C2=F". Null if it is covered. */
char *fx_decision_advice(const FxConditionRow *first, guint32 index);
