/* Keeps a function with thousands of checked operations cheap to compile. */
#pragma once

#include "instrument/edits.h"
#include "instrument/syntax.h"

typedef struct FxCrowding FxCrowding;

FxCrowding *fx_crowding_new(const FxTarget *target);

/* Appends the helpers to `output`, and frees all. */
void fx_crowding_finish(FxCrowding *crowding, GString *output);

/* Whether the next operation, inside a loop or outside all, is to be a call. */
bool fx_crowding_wants_call(const FxCrowding *crowding, bool in_loop);

/* Takes one from the allowance of checks that compare with limits, if there is one left. */
bool fx_crowding_take_limit_test(FxCrowding *crowding, bool in_loop);

void fx_crowding_count_inline(FxCrowding *crowding, bool in_loop);

/* The name to call for a static function of this return type. `definition` is all that follows its
 * name. Equal ones are shared. */
const char *fx_crowding_helper(FxCrowding *crowding, const char *type, const char *definition);

/* To be called after each function's checks. */
void fx_crowding_end_function(FxCrowding *crowding, const FxDefinition *function, FxEdits *edits);
