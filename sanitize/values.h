/* Works out which values each integer phrase can have, so that checks that cannot fail are left
 * out.
 */
#pragma once

#include "sanitize/phrases.h"

/* Sets `range` in every phrase of a function's body. With `exact_sizes` unset, libclang's idea of
 * `sizeof` and of named constants is not trusted. */
void fx_values_bound(const FxText *text, FxPhrase *body, bool exact_sizes);

/* The value of a floating phrase, if it is a constant. */
bool fx_values_floating_constant(const FxPhrase *phrase, double *value);

/* Whether `value` is within `type` once its fraction is dropped. */
bool fx_values_floating_fits(double value, FxInteger type);
