/* The rules. Each looks at one phrase, and does nothing if the phrase needs no check of its kind.
 */
#pragma once

#include "sanitize/pass.h"

/* arithmetic.c */
void fx_check_binary(FxPass *pass, FxPhrase *phrase);
void fx_check_negation(FxPass *pass, FxPhrase *phrase);

/* update.c */
void fx_check_update(FxPass *pass, FxPhrase *phrase);

/* bounds.c: for a subscript, `*` or `->`; and for the length of an array. */
void fx_check_bounds(FxPass *pass, FxPhrase *phrase);
void fx_check_length(FxPass *pass, FxPhrase *phrase);

/* pointers.c: for a subscript, `*`, `->` or a call. */
void fx_check_null(FxPass *pass, FxPhrase *phrase);
void fx_check_unreachable(FxPass *pass, FxPhrase *phrase);

/* conversions.c */
void fx_check_floating_conversion(FxPass *pass, FxPhrase *phrase);
void fx_warn_of_narrowing(FxPass *pass, FxPhrase *phrase);

/* The statement that checks the floating `value` before it is converted to `type`. */
const char *fx_floating_check(FxPass *pass, const char *value, CXType from, FxInteger type,
                              guint32 token);

/* lifetime.c */
void fx_keep_object_alive(FxPass *pass, FxPhrase *phrase);
