/* The runtimes and the headers for users' code. fxcc carries them as source, and the user's own
 * compiler builds each runtime on first use, which is what lets any cross compiler work. */
#pragma once

#include "driver/compiler.h"

typedef enum {
    FX_RUNTIME_COVERAGE,
    FX_RUNTIME_SANITIZER
} FxRuntime;

/* The path of the runtime's object for this compiler and the target flags among `arguments`. */
char *fx_runtime_object(FxRuntime runtime, const FxCompiler *compiler, const FxArguments *arguments,
                        GError **error);

/* The folder that holds <fxsan.h> and <fxcov.h>. */
char *fx_runtime_include_folder(GError **error);

/* Appends the flags that put that folder on the include path. */
bool fx_runtime_add_include_flags(GPtrArray *flags, GError **error);

/* The folder that keeps built runtimes. Null if there is none that can be written; each link then
 * builds its own in the scratch folder. */
char *fx_runtime_cache_folder();
