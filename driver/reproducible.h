/* Where -reproducible enters a compile. Each function is called only when the option is in force.
 */
#pragma once

#include "driver/unit.h"

/* Appends the flags for every step of compiling or preprocessing `source`. They go before the
 * user's, which therefore win. */
bool fx_reproducible_add_compile_flags(const FxArguments *arguments, FxCompiler *compiler,
                                       const char *source, GPtrArray *flags, GError **error);

/* Under ThinLTO, names `source` from the working folder. Its path, as it is spelt and whatever the
 * prefix maps, goes into the hash from which clang makes the names of shared static functions. */
void fx_reproducible_respell(const FxArguments *arguments, FxArgument *source);

/* The folder that the paths in `unit`'s coverage map are relative to. */
char *fx_reproducible_root(const FxUnit *unit);

/* Marks what -c wrote, so that a later link knows of the option. */
bool fx_reproducible_finish_compile(const FxUnit *unit, GError **error);

/* Appends the options that map the source's folders, or if that is null the working folder's. */
void fx_reproducible_add_prefix_maps(const FxArguments *arguments, FxCompiler *compiler,
                                     const char *source, GPtrArray *flags);

bool fx_reproducible_targets_msvc(const FxArguments *arguments);
