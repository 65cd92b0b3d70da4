/* The options of fxcc itself. The command line beats $FXCC_FLAGS, which beats fxcc.config. */
#pragma once

#include "common/checks.h"
#include "driver/arguments.h"

typedef struct {
    bool coverage;
    bool atomic;
    bool mcdc;
    bool plain;
    FxChecks checks;
    bool reproducible;
} FxOptions;

/* The options in force for the sources in `folder`. */
bool fx_options_resolve(FxOptions *options, const FxArguments *arguments, const char *folder,
                        GError **error);

/* Whether any option is on, and whether one that needs the rewriter is. */
bool fx_options_any(const FxOptions *options);
bool fx_options_instrument(const FxOptions *options);
