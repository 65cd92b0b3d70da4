/* The places in a unit where a probe could go, and the edits for those that get one. */
#pragma once

#include "instrument/arena.h"
#include "instrument/edits.h"
#include "instrument/probes.h"
#include "instrument/statement.h"

/* With P for the probe, and <...> for the site's range: */
typedef enum {
    FX_SITE_STATEMENT, /* <>P;                                                          */
    FX_SITE_ELSE,      /* if (c) <s;> else { P; }                                       */
    FX_SITE_LABELS,    /* <case 1: case 2:> P;                                          */
    FX_SITE_JUMPED_TO, /* if (0) { <case 1:> P; }     which falling through passes over */
    FX_SITE_NO_LABEL,  /* switch (x) { <>default: P; break; ...                         */
    FX_SITE_TEST,      /* while ((P, 1) && (<c>))                                       */
    FX_SITE_TRUE,      /* while ((<c>) && (P, 1))                                       */
    FX_SITE_FALSE,     /* while ((<c>) || (P, 0))                                       */
    FX_SITE_TALLY,     /* if (({ t = !!(<c>); P; t; }))     where P adds t                */
    FX_SITE_STEP,      /* for (;; <i++>, P)                                             */
    FX_SITE_RESULT,    /* return ({ __auto_type r = <x>; P; r; });                      */
    FX_SITE_CALL,      /* the same around a call, inside any other edits                */
    FX_SITE_OPEN,      /* if (c) <>{      only if a probe inside needs the braces       */
    FX_SITE_CLOSE,     /* <s;> }                                                        */
} FxSiteKind;

/* What a function's sites have in common. */
typedef struct {
    bool alone;            /* its probes need no entry; see fx_probes_statement() */
    bool uses_base;        /* it has probes, or hands the base on */
    bool is_handed_base;   /* by its callers, so that it needs no entry either */
    GString *declarations; /* to go at its start */
} FxFrame;

typedef struct FxSite FxSite;
struct FxSite {
    FxSiteKind kind;
    FxRange range;
    FxValue counter; /* 0 while it has no probe */
    FxFrame *frame;
    FxSite *braces;     /* the FX_SITE_OPEN that its text relies on, or null */
    bool after_pragmas; /* an empty range is at the next token, rather than the last */
    bool is_void;       /* the range is an expression with no value */
    bool hides;         /* see fx_probes_tally() */
    bool opens_frame;
    bool needed;
};

typedef struct {
    GPtrArray *sites; /* in the order of the text */
    GPtrArray *frames;
    FxArena arena;
} FxSites;

FxSites *fx_sites_new();
void fx_sites_free(FxSites *sites);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxSites, fx_sites_free)

FxFrame *fx_sites_add_frame(FxSites *sites, bool alone);
FxSite *fx_sites_add(FxSites *sites, FxSite site);

/* Works out which frames and braces are needed, once the counters are placed. */
void fx_sites_settle(FxSites *sites);

void fx_sites_edit(FxSites *sites, FxProbes *probes, FxEdits *edits);
