/* Between diff.c, which compares files, members and fields, and diff_regions.c. */
#pragma once

#include "repro/findings.h"
#include "repro/layout.h"
#include "repro/pairing.h"

/* Two builds of a file, or of an archive's member. */
typedef struct {
    FxReader *readers[2];
    const FxLayout *layouts[2];
    FxFindings *findings;
    bool ignores_signature;
    GArray *resized_fields; /* guint64: offsets, in the first, of text whose length differs */
    GArray *consequences;   /* FxConsequence */
} FxComparison;

/* A difference that another one explains, if there is another. */
typedef struct {
    char *name;
    char *evidence;
    FxCause own_cause; /* what to report if there is none */
    bool needs_move;   /* only a cause that moves things can explain it */
} FxConsequence;

/* Notes a consequence, and takes `evidence`. */
void fx_comparison_defer(const FxComparison *comparison, const char *name, char *evidence,
                         FxCause own_cause, bool needs_move);

/* Compares the sections, and what lies between them. */
void fx_compare_regions(const FxComparison *comparison);
