/* Precompiled headers. The rewriter needs a header's text, and gcc -E does not read a .gch file. */
#pragma once

#include "driver/arguments.h"

/* If `arguments` precompile pch/all.h to build/all.h.gch, as Meson does, the text may be on no
 * include path. This leaves a build/all.h that includes it, unless a file of the user's is there.
 */
void fx_precompiled_leave_text(const FxArguments *arguments);
