/* Finds the declarations of headers that a unit does not use. They are most of its text. Those of
 * system headers are taken out. The user's own stay, since the compiler may have something to say
 * of them, but neither libclang nor the passes need to read them. */
#pragma once

#include "instrument/declaration.h"

/* Removes tokens and blanks their bytes; lines and directives stay as they are. Returns the
 * FxDeclarations at file scope that are in use, in order. */
GArray *fx_prune(FxText *text);
