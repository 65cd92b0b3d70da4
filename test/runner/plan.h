/* Turns what a front end knows of a test into cases: one for each variant that is selected. */
#pragma once

#include "test/runner/options.h"
#include "test/runner/variant.h"

typedef struct {
    const Options *options;
    GHashTable *toolchains;
    GHashTable *names; /* of the cases so far */
    GPtrArray *cases;
} Plan;

typedef struct {
    const char *name;
    const char *const *command;
    const GPtrArray *annotations;
    const char *profile;            /* Null for quick */
    const char *lists[AXIS_COUNT];  /* see variants_expand */
    const char *unsupported_reason; /* or null */
} Test;

/* Returns an empty plan, or null with `error` if the toolchain presets are faulty. */
Plan *plan_new(const Options *options, GError **error);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* Tells whether the test's profile is wanted and, if it is opt-in, whether the user did. */
bool plan_wants(const Plan *plan, const Test *test);

/* Adds the selected cases of `test`. A case that is there already is not added again. */
bool plan_add(Plan *plan, const Test *test, GError **error);
