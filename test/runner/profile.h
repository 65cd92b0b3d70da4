/* The tiers of tests. Each test belongs to one, and `full` runs them all. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;
    guint timeout; /* seconds, for a test that states none */
} Profile;

/* Returns the profile of this name, or null with `error`. */
const Profile *profile_find(const char *name, GError **error);

/* Tells whether asking for the profiles named in `wanted` runs the tests of `profile`. */
bool profile_is_wanted(const Profile *profile, const char *const *wanted);
