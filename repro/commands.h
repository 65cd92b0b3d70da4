/* The commands of fxrepro: each runs one job and prints its result as text or JSON. */
#pragma once

#include "repro/stamp.h"

typedef enum {
    FX_STATUS_CLEAN = 0,
    FX_STATUS_ERROR = 1,
    FX_STATUS_FINDING = 2,
} FxStatus;

/* The options of all the commands. */
typedef struct {
    char **operands;
    gboolean json;
    char *timestamp;
    FxStamp stamp; /* from that or the environment */
    char *pdb;
    char **allowed_paths;
    gboolean ignore_signature;
    char **outputs;
    gboolean keep;
    gboolean check;
    char *compiler;
    char *flags;
} FxReproOptions;

/* Reports an error that ends a command. */
FxStatus fx_command_fail(const FxReproOptions *options, const GError *error);

/* Each returns the exit status. */
FxStatus fx_command_normalize(const FxReproOptions *options);
FxStatus fx_command_check(const FxReproOptions *options);
FxStatus fx_command_diff(const FxReproOptions *options);
FxStatus fx_command_verify(const FxReproOptions *options);
FxStatus fx_command_manifest(const FxReproOptions *options);
