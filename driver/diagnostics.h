/* Gives the user the plain compiler's diagnostics and status, for the least work.
 *
 * What the compiler says of the rewritten text is never shown: its columns are wrong and some of it
 * is about our own code. The user hears only from a pass over the original, of one of these depths.
 * gcc gives many warnings after its front end, so its compile of the rewritten text keeps the
 * user's warnings on, and what it says there tells how deep a pass the original needs. */
#pragma once

#include "driver/unit.h"

typedef enum {
    FX_DEPTH_NONE,
    FX_DEPTH_SYNTAX, /* -fsyntax-only */
    FX_DEPTH_FLOW,   /* gcc, up to where it would write LTO bytecode */
    FX_DEPTH_WHOLE   /* the optimiser too */
} FxDepth;

/* Whether only a compile of the original, just as the user asked for it, will do. */
bool fx_diagnostics_need_plain_compile(const FxUnit *unit);

/* Whether the user wants to hear nothing but errors. */
bool fx_diagnostics_are_off(const FxUnit *unit);

/* The pass to run beside gcc's compile of the text in the file `rewritten`. */
FxDepth fx_diagnostics_depth_for_gcc(const FxUnit *unit, const char *rewritten);

/* The command for a pass of that depth, which leaves no output. */
GPtrArray *fx_diagnostics_command(const FxUnit *unit, FxDepth depth);

/* Appends the warning options for compiling the rewritten text. With them no warning is an error.
 */
void fx_diagnostics_add_rewritten_flags(const FxUnit *unit, GPtrArray *command);

/* How deep a pass would give the warnings that gcc's log of the rewritten text has, and its log of
 * the original lacks. */
FxDepth fx_diagnostics_depth_of(const char *of_rewritten, const char *of_original);
