/* The command line of cov-report, completed from fxcc.config. */
#pragma once

#include "covreport/formats.h"
#include "covreport/scope.h"

typedef struct {
    char **inputs; /* never empty */
    char **merges; /* this and the other lists are null when not given */
    char **command;
    char **contexts;
    char **outputs[FX_FORMAT_COUNT]; /* where to write each format */
    char *gates[FX_MEASURE_COUNT];   /* thresholds, as written */
    char *save;
    char *diff;
    FxScope *scope;
    FxStyle style;
    gboolean list_tests;
    gboolean keep_going;
    gboolean no_markers;
    gboolean reset;
    gboolean version;
} FxOptions;

/* Parses and checks the arguments. Prints the help and exits if they ask for it. */
FxOptions *fx_options_parse(char **arguments, GError **error);
void fx_options_free(FxOptions *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxOptions, fx_options_free)

/* Whether standard output is to hold something that a program will read. */
bool fx_options_pipe_data(const FxOptions *options);
