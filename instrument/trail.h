/* A position in a function whose flow graph is being built: the edges that lead here, and the site
 * that a probe would take here. walk.c moves it through the statements. */
#pragma once

#include "instrument/ledger.h"
#include "instrument/routine.h"
#include "instrument/sites.h"

/* What the passes over a unit share. */
typedef struct {
    const FxText *text;
    FxRoutines *routines;
    FxGraph *graph;
    FxLedger *ledger;
    FxSites *sites;
    FxProbes *probes;
    FxEdits *edits;
} FxUnit;

typedef struct {
    const FxUnit *unit;
    FxStyle style;
    FxFrame *frame;
    FxFlow flow;
    FxSite *here; /* all of `flow` passes it, and nothing runs between it and the next statement */
    FxSite *braces; /* the opening of the body that is being walked, unless in a block of its own */
    bool silent;    /* inside a statement from one macro use, where nothing is reported */
} FxTrail;

/* A new site of the function, for text inside an expression. */
FxSite *fx_trail_site(FxTrail *trail, FxSiteKind kind, FxRange range);

/* Moves `here` to just after a token. */
void fx_trail_move(FxTrail *trail, guint32 token);

/* Opens a body, whose first token is `first`, and moves `here` into it. It gets braces if a probe
 * needs them; with `after_pragmas` they go after the pragmas that precede it. Returns the opening.
 */
FxSite *fx_trail_open(FxTrail *trail, guint32 first, bool after_pragmas);
void fx_trail_close(FxTrail *trail, FxSite *opening, guint32 last);

/* Makes the flow one edge from `from`, which is counted at `site` if at all. */
void fx_trail_leave(FxTrail *trail, FxPoint *from, double weight, FxSite *site);

/* Gives up the flow for one edge from outside: for a place that is reached in unknown ways. */
void fx_trail_restart(FxTrail *trail, FxSite *site);

/* A point for running the code in `range`, with nothing leading to it yet. It is a cut if `cut` is
 * set, or if the code may stop. */
FxPoint *fx_trail_point(FxTrail *trail, FxRange range, bool cut);

/* The same, with the flow ending there. */
FxPoint *fx_trail_reach(FxTrail *trail, FxRange range, bool cut);

/* Makes the flow one outcome of `from`, and returns the point that counts it. */
FxPoint *fx_trail_outcome(FxTrail *trail, FxPoint *from, double weight, FxSite *site);

/* Report something, unless the trail is silent. */
void fx_trail_item(const FxTrail *trail, guint32 token, FxPoint *point);
void fx_trail_branch(const FxTrail *trail, guint32 token, FxWay *ways, guint32 count);
