/* Builds and runs an annotated case, in the variant that the TEST_ variables describe. */
#pragma once

#include <glib.h>

typedef struct {
    char *output;
    char *errors; /* without the lines that test/lib/noise.txt matches */
    char *ending; /* as an `exit:` annotation has it: "3" or "signal SEGV" */
} Outcome;

void outcome_clear(Outcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_clear)

/* Logs and runs a command line, which is split as a shell would. Returns false with `error` only
 * if it could not be started. */
bool run_command(Outcome *outcome, GError **error, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Builds `source` in the new `folder`, with the words `launcher` before the compiler, and runs it.
 * Appends the compiler's messages to `diagnostics`. Returns false with `error` if the build fails.
 */
bool build_and_run(const char *source, const char *flags, const char *launcher, const char *folder,
                   GString *diagnostics, Outcome *outcome, GError **error);

/* Returns the value of a TEST_ variable, or a default for use by hand. */
const char *variant_setting(const char *name, const char *fallback);
