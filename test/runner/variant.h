/* A variant is one way to build a test's programs. The lists `toolchains`, `levels`, `linkages`
 * and `options`, from the matrix file or from a script, multiply into variants. */
#pragma once

#include "test/runner/toolchain.h"

typedef enum {
    AXIS_TOOLCHAIN,
    AXIS_LEVEL,
    AXIS_LINKAGE,
    AXIS_OPTION,
    AXIS_COUNT,
} Axis;

/* The key that lists each axis's values. */
extern const char *const axis_keys[AXIS_COUNT];

typedef struct {
    char *name; /* such as "clang-O2-static"; empty if no axis was listed */
    const Toolchain *toolchain;
    char *values[AXIS_COUNT];
} Variant;

/* Returns the Cartesian product of the space-separated `lists` as Variants, or null with `error`.
 * A null list stands for its axis's default. */
GPtrArray *variants_expand(const char *const lists[AXIS_COUNT], GHashTable *toolchains,
                           GError **error);

/* Returns the NAME=VALUE settings by which a test learns its variant. */
GStrv variant_environment(const Variant *variant);
