/* The table of profiles. */
#include "test/runner/profile.h"

#include "common/error.h"

static const Profile profiles[] = {
    {"quick", 90},
    {"integration", 300},
    {"plugins", 120},
    {"full", 1800},
};

const Profile *profile_find(const char *name, GError **error)
{
    for (gsize i = 0; i < G_N_ELEMENTS(profiles); i++)
        if (g_str_equal(profiles[i].name, name))
            return &profiles[i];
    fx_fail(error, "unknown profile '%s': use quick, integration, plugins or full", name);
    return nullptr;
}

bool profile_is_wanted(const Profile *profile, const char *const *wanted)
{
    return g_strv_contains(wanted, profile->name) || g_strv_contains(wanted, "full");
}
