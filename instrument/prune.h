/* Takes out the declarations of system headers that a unit does not use. They are most of its text,
 * and both libclang and the compiler would read them. */
#pragma once

#include "instrument/text.h"

/* Removes their tokens, and blanks their bytes. Lines and directives stay as they are. */
void fx_prune(FxText *text);
