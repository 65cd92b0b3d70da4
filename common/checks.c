/* The sanitizer's checks, and the names that users give them. */
#include "common/checks.h"

#include "common/error.h"

/* In the order of FxCheck's bits. */
static const char *const names[] = {
    "rangechecks", "overflowchecks", "divcheck",          "shiftchecks", "nullchecks",
    "floatchecks", "vlachecks",      "unreachablechecks", "narrowing",
};
G_STATIC_ASSERT(FX_CHECK_ALL == (1 << G_N_ELEMENTS(names)) - 1);

const char *fx_check_name(FxCheck check)
{
    return names[g_bit_nth_lsf(check, -1)];
}

static FxChecks checks_named(const char *name)
{
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        if (g_ascii_strcasecmp(name, names[i]) == 0)
            return 1U << i;
    return g_ascii_strcasecmp(name, "undefined") == 0 ? FX_CHECK_ALL : 0;
}

static char *join_names(FxChecks checks, const char *separator)
{
    GString *list = g_string_new(nullptr);
    for (guint i = 0; i < G_N_ELEMENTS(names); i++)
        if (checks & 1U << i)
            g_string_append_printf(list, "%s%s", list->len ? separator : "", names[i]);
    return g_string_free(list, false);
}

static bool fail_unknown(const char *name, GError **error)
{
    g_autofree char *known = join_names(FX_CHECK_ALL, ", ");
    return fx_fail(error, "unknown check '%s': the names are undefined, %s", name, known);
}

bool fx_checks_parse(const char *list, FxChecks *checks, GError **error)
{
    g_auto(GStrv) words = g_strsplit(list, ",", -1);
    FxChecks found = 0;
    for (char **word = words; *word; word++) {
        FxChecks named = checks_named(g_strstrip(*word));
        if (!named)
            return fail_unknown(*word, error);
        found |= named;
    }
    if (!found)
        return fail_unknown("", error);
    *checks |= found;
    return true;
}

char *fx_checks_to_list(FxChecks checks)
{
    return join_names(checks, ",");
}
