/* fxcc --doctor: tries each feature with a compiler, and says what works. */
#pragma once

#include "driver/compiler.h"
#include "driver/process.h"

/* Prints a line for each trial. The flags among `arguments` go to every build. Returns 0 if all
 * that could be tried works. */
FxStatus fx_doctor(const FxArguments *arguments, FxCompiler *compiler, GError **error);
