/* The commands that make a unit's rewritten text, and that compile it. */
#pragma once

#include "driver/unit.h"

/* Reads the preprocessed text from standard input, and writes the rewritten text to `path`. */
GPtrArray *fx_rewritten_make_command(const FxUnit *unit, const char *path);

/* Compiles the text at `path` to the unit's output. For clang, this also raises the limit on the
 * stack that children inherit. */
GPtrArray *fx_rewritten_compile_command(const FxUnit *unit, const char *path);
