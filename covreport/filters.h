/* The globs that include and exclude sources. */
#pragma once

#include <glib.h>

typedef struct FxFilters FxFilters;

FxFilters *fx_filters_new();
void fx_filters_free(FxFilters *filters);

typedef enum {
    FX_INCLUDE,
    FX_EXCLUDE
} FxFilterKind;

/* Adds a filter. One from the configuration file `config` is relative to that file's folder; with
 * Null it is relative to the roots. */
bool fx_filters_add(FxFilters *filters, FxFilterKind kind, const char *glob, const char *config,
                    GError **error);

/* Whether the source at `path`, which reports call `name`, is let through. */
bool fx_filters_admit(FxFilters *filters, const char *path, const char *name);

/* Tells which filters turned away every source that was offered; null if they did not. */
char *fx_filters_blame(const FxFilters *filters, const char *root);
