/* Compiles one source with the options that are in force for it. */
#pragma once

#include "driver/unit.h"

/* Writes the unit's output. The diagnostics and the status are the plain compiler's. */
FxStatus fx_compile(const FxUnit *unit);
