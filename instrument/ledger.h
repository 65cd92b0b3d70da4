/* Fills in a unit's map: what is reported, where it is in the source, and which point counts it. */
#pragma once

#include "instrument/flow.h"
#include "instrument/text.h"

/* One outcome of a branch. `label` is a token for FX_OUTCOME_LABEL. */
typedef struct {
    FxOutcomeKind kind;
    guint32 label;
    FxPoint *point;
} FxWay;

/* One condition of a decision: its tokens, and the points of FxCondition's counts. */
typedef struct {
    guint32 first;
    guint32 last;
    FxPoint *count[2];
    FxPoint *decided[2];
} FxTerm;

typedef struct FxLedger FxLedger;

/* Paths under `root`, if that is not null, are made relative to it. */
FxLedger *fx_ledger_new(const FxText *text, FxGraph *graph, FxMap *map, const char *root);
void fx_ledger_free(FxLedger *ledger);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxLedger, fx_ledger_free)

/* Each of these records something that begins at `token`, unless that is in a system header. A null
 * point counts zero. A function's name is recorded as an item too. */
void fx_ledger_item(FxLedger *ledger, guint32 token, FxPoint *point);
void fx_ledger_function(FxLedger *ledger, guint32 token, guint32 last, FxPoint *point,
                        const char *skipped);
void fx_ledger_branch(FxLedger *ledger, guint32 token, const FxWay *ways, guint32 count);
void fx_ledger_decision(FxLedger *ledger, guint32 token, const char *shape, const FxTerm *terms,
                        guint32 count);

/* Solves the graph, and puts the values into the map. */
void fx_ledger_close(FxLedger *ledger);
