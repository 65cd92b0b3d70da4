/* Recognises the programs with which build systems test the compiler. They get the plain compiler,
 * so that their answers are the same and they leave no data. */
#pragma once

#include "driver/arguments.h"

bool fx_is_probe(const FxArguments *arguments);
