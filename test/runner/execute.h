/* Runs cases, several at a time. */
#pragma once

#include "test/runner/options.h"

/* Runs the run's Executable cases and records their results. Each has an empty working folder
 * and a process group of its own, which is ended when the case ends. Returns false with `error`
 * if the run could not start or was interrupted. */
bool execute_run(Run *run, const Options *options, GError **error);
