/* The sanitizer's checks, and the names that users give them. */
#pragma once

#include <glib.h>

typedef enum {
    FX_CHECK_RANGE = 1 << 0,
    FX_CHECK_OVERFLOW = 1 << 1,
    FX_CHECK_DIVIDE = 1 << 2,
    FX_CHECK_SHIFT = 1 << 3,
    FX_CHECK_NULL = 1 << 4,
    FX_CHECK_FLOAT = 1 << 5,
    FX_CHECK_VLA = 1 << 6,
    FX_CHECK_UNREACHABLE = 1 << 7,
    FX_CHECK_NARROWING = 1 << 8, /* a warning at compile time */
    FX_CHECK_ALL = (1 << 9) - 1
} FxCheck;

/* A set of FxCheck. */
typedef guint FxChecks;

/* The name of one check, such as "rangechecks". */
const char *fx_check_name(FxCheck check);

/* Adds the checks of a comma-separated list to `checks`; "undefined" stands for all. An unknown or
 * empty name is an error that lists the names, and leaves `checks` as it was. */
bool fx_checks_parse(const char *list, FxChecks *checks, GError **error);

/* The list that fx_checks_parse reads back as `checks`. */
char *fx_checks_to_list(FxChecks checks);
