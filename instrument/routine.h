/* The functions of a unit as coverage sees them: how each must be treated, and what its tokens do.
 */
#pragma once

#include "instrument/flow.h"
#include "instrument/sites.h"
#include "instrument/statement.h"
#include "instrument/syntax.h"

/* From the fewest counters to the most. */
typedef enum {
    FX_STYLE_SPARSE,
    FX_STYLE_WARY,  /* jumps are not followed: they run cleanups, name loops, or hide in expressions
                     */
    FX_STYLE_PLAIN, /* every item has its own counter */
    FX_STYLE_PARALLEL, /* and parts of it run on other threads */
    FX_STYLE_SKIPPED
} FxStyle;

typedef struct {
    const FxDefinition *definition;
    FxStatement *body; /* Null if it cannot be read */
    FxStyle style;
    const char *skipped; /* the reason */
    GPtrArray *calls;    /* FxCall: those that it makes to functions of this unit */
    GPtrArray *callers;  /* FxRoutine, once for each call */
    FxFrame *frame;      /* once it has been walked */
    bool returns;        /* always, exactly once, and soon */
    bool may_fault;
    bool is_private; /* static, and reached only through the calls that are known */
    FxPoint *exit;   /* for a private one that returns: the sum of its callers' counts */
} FxRoutine;

/* A direct call to a function that the unit defines. */
typedef struct {
    FxNode *node;
    FxRoutine *callee;
    bool certain; /* it is made exactly once whenever its statement or condition completes */
    bool counted; /* it has been added to the callee's exit */
} FxCall;

typedef enum {
    FX_MARK_STOP = 1 << 0,  /* execution may stop here */
    FX_MARK_FAULT = 1 << 1, /* a fault may stop it, which optimised code does not allow for */
    FX_MARK_CALL = 1 << 2,  /* the end of an FxCall whose callee has an `exit` */
    FX_MARK_NEVER_RETURNS = 1 << 3,
    FX_MARK_DECLARATION = 1 << 4, /* the first token of one */
    FX_MARK_VARIABLE_LENGTH = 1 << 5,
    FX_MARK_FROZEN = 1 << 6, /* OpenMP forbids changing it */
    FX_MARK_FOLDED = 1 << 7  /* a brace with the marks of its block, whose calls are counted */
} FxMark;

typedef struct {
    const FxSyntax *syntax;
    GArray *routines;     /* FxRoutine, one for each definition */
    GHashTable *by_name;  /* FxSymbol to FxRoutine */
    GHashTable *call_at;  /* the last token of a call to its FxCall */
    GHashTable *outcomes; /* the FxNode of a decision to the two FxPoint * that count its values */
    guint8 *marks;        /* FxMark, for each token */
    FxNode **expression_at; /* for each token, the largest expression that begins there */
    FxArena arena;
} FxRoutines;

/* Reads each definition's statements, and gives it `least` or the style that it needs. */
FxRoutines *fx_routines_new(const FxSyntax *syntax, FxStyle least);
void fx_routines_free(FxRoutines *routines);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxRoutines, fx_routines_free)

/* The routine with the name at `token`, or the one that a declaration declares first; or null. */
FxRoutine *fx_routines_named(const FxRoutines *routines, guint32 token);
FxRoutine *fx_routines_declared_by(const FxRoutines *routines, const FxDeclaration *declaration);

/* All the marks in a range. */
guint fx_routines_marks(const FxRoutines *routines, FxRange range);

/* The token after `token` whose marks must be read: it steps over a folded block. */
guint32 fx_routines_next(const FxRoutines *routines, guint32 token);

/* Folds the block at `brace`, so that the statements around it need not read it again. */
void fx_routines_fold(FxRoutines *routines, guint32 brace);

/* The expression that fills a range, or null if libclang has none. */
FxNode *fx_routines_expression(const FxRoutines *routines, FxRange range);

/* Whether a condition is a plain 0 or false, as in `do ... while (0)`; or a plain 1 or true, or
 * missing. */
bool fx_routines_is_never_true(const FxText *text, FxRange condition);
bool fx_routines_is_always_true(const FxText *text, FxRange condition);
