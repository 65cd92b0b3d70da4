/* Stand-ins for gcc's __atomic built-ins. gcc's <stdatomic.h> applies them to _Atomic objects,
 * which libclang takes for an error. */
#pragma once

#include <glib.h>

/* The function to show libclang in place of the identifier `name`, or null to leave it. */
const char *fx_atomics_stand_in(const char *name);

/* The declarations of those functions. */
char *fx_atomics_declarations();
