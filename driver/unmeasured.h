/* Sources that are compiled as they are, yet must not be missing from reports in silence. */
#pragma once

#include "driver/unit.h"

/* Compiles the unit's original text. Under coverage the object gets a map that says, with `reason`,
 * that the file is not measured. `quiet` is for when the user has had the diagnostics already. */
FxStatus fx_compile_unmeasured(const FxUnit *unit, const char *reason, bool quiet);
