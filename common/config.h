/* fxcc.config: a project's settings for fxcc and cov-report.
 *
 *     # Comments start with '#'.
 *     Config All   Coverage  on
 *     Config Debug Sanitize  rangechecks,divcheck
 *     Config All   Exclude   third_party
 *     FailUnder 80                                   # short for "Config All FailUnder 80" */
#pragma once

#include "common/checks.h"

typedef enum {
    FX_SWITCH_UNSET,
    FX_SWITCH_OFF,
    FX_SWITCH_ON,
    FX_SWITCH_ATOMIC /* Coverage only */
} FxSwitch;

typedef struct {
    char *path;   /* absolute; null when there is no file, and then nothing below is set */
    char *folder; /* that holds it */
    FxSwitch coverage;
    FxSwitch mcdc;
    FxSwitch reproducible;
    FxChecks checks;
    GPtrArray *include; /* globs, as written; never null */
    GPtrArray *exclude;
    char *fail_under; /* a valid threshold, as written, or null */
} FxConfig;

/* Reads the nearest fxcc.config in `folder` or above it: its `All` lines, and over them the lines
 * of the configuration that $FXCC_CONFIG names. Finding no file is not an error. A bad line, in any
 * configuration, gives null and an error that starts with its file and line. */
FxConfig *fx_config_find(const char *folder, GError **error);

void fx_config_free(FxConfig *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxConfig, fx_config_free)

/* Whether `threshold` is a decimal number from 0 to 100, with or without a percent sign. */
bool fx_threshold_is_valid(const char *threshold);
