/* What fxcc does other than compile: --help, --doctor, --print-runtime and the like. */
#pragma once

#include "driver/process.h"

/* If `words` ask for such a command, runs it, stores its status and returns true. */
bool fx_command_run(char **words, FxStatus *status, GError **error);
