/* Which tokens libclang is not to read, and which statements it must get in another shape. */
#pragma once

#include "instrument/declaration.h"
#include "instrument/target.h"

typedef enum {
    FX_VIEW_KEEP,
    FX_VIEW_DROP,
    FX_VIEW_NESTED_BODY, /* the opening brace of a nested function */
    /* `if (int x = f(); x > 0) s;` becomes `{ int x = f(); if (x > 0) s; }`, and so for a switch:
     */
    FX_VIEW_OPEN_SCOPE, /* the keyword */
    FX_VIEW_LATE_HEAD   /* the end of the declaration: a `;`, or else the `)` */
} FxTreatment;

typedef struct {
    guint8 *treatment;   /* FxTreatment, for each token */
    guint16 *scope_ends; /* for each token, how many added scopes end with it */
    GHashTable
        *openers; /* from a nested function's brace or a late head to the `(` that it is of */
} FxViewPlan;

/* `declarations` and `attributes` are those of FxSyntax. */
FxViewPlan fx_view_plan_new(const FxTarget *target, const GArray *declarations,
                            const GArray *attributes);
void fx_view_plan_clear(FxViewPlan *plan);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxViewPlan, fx_view_plan_clear)
