/* What the files that walk statements share: walk.c, branches.c for those that choose, and
 * parallel.c for those under OpenMP. */
#pragma once

#include "instrument/openmp.h"
#include "instrument/trail.h"

typedef struct FxSwitch FxSwitch;

typedef struct {
    FxTrail trail;
    GHashTable *labels;
    FxPoint *exit;       /* Null if the ways out of the function are cuts */
    FxFlow *breaks;      /* those met so far in the innermost loop or switch */
    FxFlow *continues;   /* and in the innermost loop */
    FxSwitch *selection; /* the innermost switch */
} FxWalker;

/* Moves the trail through a statement. */
void fx_walk_statement(FxWalker *walker, const FxStatement *statement);

/* The same, heeding no pragma before it; and heeding one. */
void fx_walk_plainly(FxWalker *walker, const FxStatement *statement);
void fx_walk_parallel(FxWalker *walker, const FxStatement *statement, FxOpenmp demand);

/* Walks the statement expressions in a range, and returns whether execution may stop in one. */
bool fx_walk_expressions(FxWalker *walker, FxRange range);

typedef enum {
    FX_ROLE_EXPRESSION,
    FX_ROLE_INITIALIZATION, /* declares an automatic variable with an initializer or variable length
                             */
    FX_ROLE_DECLARATION     /* any other, which is no item */
} FxRole;

/* What the simple statement, or first clause of a `for`, in a range is. */
FxRole fx_walk_role(const FxWalker *walker, FxRange range);

void fx_walk_if(FxWalker *walker, const FxStatement *statement);
void fx_walk_switch(FxWalker *walker, const FxStatement *statement);
void fx_walk_loop(FxWalker *walker, const FxStatement *statement);
void fx_walk_do(FxWalker *walker, const FxStatement *statement);

/* Walks the adjacent `case` labels from `first` on, and returns the last. With `continues_run`,
 * only named labels stand between them and the previous ones. */
const FxStatement *fx_walk_cases(FxWalker *walker, const FxStatement *first, bool continues_run);
