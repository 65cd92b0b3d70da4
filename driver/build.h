/* Carries out a compiler's command line under the options that are in force. */
#pragma once

#include "driver/compiler.h"
#include "driver/process.h"

/* Returns the compiler's status, or FX_STATUS_ERROR with `error` set. Where fxcc has nothing to
 * add, the process becomes the compiler and this does not return. */
FxStatus fx_build(const FxArguments *arguments, FxCompiler *compiler, GError **error);
