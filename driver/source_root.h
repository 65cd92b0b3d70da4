/* The folders that a reproducible build must not name: its own, and the root of its sources. */
#pragma once

#include "driver/arguments.h"

/* $FXCC_ROOT, else the folder of fxcc.config, else the git top level, else the working folder. The
 * search starts at `source`, which may be null. The result is absolute. */
char *fx_source_root(const FxArguments *arguments, const char *source);

/* Each way in which the compiler may spell the working folder or the root, shortest first.
 * Relative spellings end in a slash. */
GPtrArray *fx_source_folder_spellings(const FxArguments *arguments, const char *source);
