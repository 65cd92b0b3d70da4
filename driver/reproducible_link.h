/* Where -reproducible enters a link. Each function is called only when the option is in force. */
#pragma once

#include "driver/compiler.h"

/* Appends the flags for the link. They go before the user's. */
gboolean fx_reproducible_add_link_flags(const FxArguments *arguments, FxCompiler *compiler,
                                        GPtrArray *flags, GError **error);

/* Normalises what a link wrote, or marks it if the link was partial. */
gboolean fx_reproducible_finish_link(const FxArguments *arguments, gboolean is_partial,
                                     GError **error);
