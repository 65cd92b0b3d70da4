/* Keeps `break NAME` and `continue NAME` working where a probe comes between a label and its loop.
 */
#pragma once

#include "instrument/edits.h"
#include "instrument/statement.h"

/* Call it after the probes of `body` have been inserted. */
void fx_named_loops_edit(const FxText *text, const FxStatement *body, FxEdits *edits);
