/* The coverage pass. */
#pragma once

#include "instrument/edits.h"
#include "instrument/syntax.h"

typedef struct {
    gboolean atomic;
    gboolean mcdc;
    gboolean plain; /* a counter per item: the oracle for the sparse placement */
    char *root;     /* paths in the map are relative to it; or null */
} FxCoverageOptions;

/* Adds the probes and the map to `edits`, which has any checks already. */
void fx_coverage_instrument(const FxSyntax *syntax, const FxCoverageOptions *options,
                            FxEdits *edits);
