/* Where -reproducible enters a link. Each function is called only when the option is in force. */
#pragma once

#include "driver/compiler.h"

/* Appends the flags for the link. They go before the user's. */
bool fx_reproducible_add_link_flags(const FxArguments *arguments, FxCompiler *compiler,
                                    GPtrArray *flags, GError **error);

/* Normalises what a link wrote, or marks it if the link was partial. */
bool fx_reproducible_finish_link(const FxArguments *arguments, bool is_partial, GError **error);
