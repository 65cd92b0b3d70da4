/* The pointer variables whose object the optimiser stands a chance of knowing. To ask it about any
 * other would only slow the build and the program. */
#pragma once

#include "instrument/syntax.h"

typedef GHashTable FxOrigins;

/* Free the result with g_hash_table_unref. */
FxOrigins *fx_origins_find(const FxSyntax *syntax);

bool fx_origins_have(FxOrigins *origins, CXCursor variable);
