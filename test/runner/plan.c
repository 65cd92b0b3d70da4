/* Selection, and the dispositions that are known before anything runs. */
#include "test/runner/plan.h"

#include "common/error.h"
#include "test/runner/annotations.h"
#include "test/runner/filter.h"
#include "test/runner/profile.h"

Plan *plan_new(const Options *options, GError **error)
{
    GHashTable *toolchains = toolchains_load(SOURCE_ROOT "/test/toolchains", error);
    if (!toolchains)
        return nullptr;
    Plan *plan = g_new(Plan, 1);
    *plan = (Plan){options, toolchains, g_hash_table_new(g_str_hash, g_str_equal),
                   g_ptr_array_new_with_free_func(case_free)};
    return plan;
}

void plan_free(Plan *plan)
{
    g_hash_table_unref(plan->toolchains);
    g_hash_table_unref(plan->names);
    g_ptr_array_unref(plan->cases);
    g_free(plan);
}

static const Profile *find_profile(const Test *test, GError **error)
{
    return profile_find(test->profile ? test->profile : "quick", error);
}

bool plan_wants(const Plan *plan, const Test *test)
{
    const Profile *profile = find_profile(test, nullptr);
    return profile && profile_is_wanted(profile, (const char *const *)plan->options->profiles) &&
           (plan->options->opt_in || !annotations_get(test->annotations, "opt-in"));
}

static gboolean has_capability([[maybe_unused]] gpointer name, gpointer toolchain,
                               gpointer capability)
{
    return g_strv_contains((const char *const *)((Toolchain *)toolchain)->capabilities, capability);
}

/* A misspelt need would otherwise drop its test from every run. */
static bool check_needs(const Plan *plan, GStrv needs, GError **error)
{
    for (char **need = needs; *need; need++)
        if (!g_hash_table_find(plan->toolchains, has_capability, *need))
            return fx_fail(error, "no toolchain has the capability '%s': list programs in `tools:`",
                           *need);
    return true;
}

static const char *unmet_need(const Toolchain *toolchain, GStrv needs)
{
    for (char **need = needs; *need; need++)
        if (!g_strv_contains((const char *const *)toolchain->capabilities, *need))
            return *need;
    return nullptr;
}

static void dispose(Case *added, const Test *test, const Toolchain *toolchain,
                    const char *objection)
{
    const char *diagnostic = annotations_get(test->annotations, "diagnostic");
    const char *legacy = annotations_get(test->annotations, "legacy");
    g_autofree char *missing =
        toolchain->missing ? g_strdup(toolchain->missing)
                           : first_missing_tool(annotations_get(test->annotations, "tools"));
    if (diagnostic) {
        case_skip(added, DISPOSITION_DIAGNOSTIC, diagnostic);
    } else if (legacy) {
        case_skip(added, DISPOSITION_LEGACY, legacy);
    } else if (objection) {
        case_skip(added, DISPOSITION_UNSUPPORTED, objection);
    } else if (missing) {
        g_autofree char *reason = g_strdup_printf("%s is not installed", missing);
        case_skip(added, DISPOSITION_UNSUPPORTED, reason);
    } else if (test->unsupported_reason) {
        case_skip(added, DISPOSITION_UNSUPPORTED, test->unsupported_reason);
    }
}

static void add_case(Plan *plan, const Test *test, const Variant *variant, guint timeout,
                     const char *objection)
{
    g_autofree char *name = g_build_path("/", test->name, variant->name, nullptr);
    if (!passes_filters(plan->options->filters, name) || g_hash_table_contains(plan->names, name))
        return;
    Case *added = case_new(name);
    added->command = g_strdupv((GStrv)test->command);
    added->environment = variant_environment(variant);
    added->timeout = plan->options->timeout ? (guint)plan->options->timeout : timeout;
    dispose(added, test, variant->toolchain, objection);
    g_hash_table_add(plan->names, added->name);
    g_ptr_array_add(plan->cases, added);
}

bool plan_add(Plan *plan, const Test *test, GError **error)
{
    const Profile *profile = find_profile(test, error);
    if (!profile)
        return false;
    if (!plan_wants(plan, test))
        return true;

    guint64 timeout = profile->timeout;
    const char *stated = annotations_get(test->annotations, "timeout");
    if (stated && !g_ascii_string_to_unsigned(stated, 10, 1, G_MAXINT, &timeout, error))
        return false;
    g_auto(GStrv) needs = split_words(annotations_get(test->annotations, "needs"));
    if (!check_needs(plan, needs, error))
        return false;
    g_autoptr(GPtrArray) variants = variants_expand(test->lists, plan->toolchains, error);
    if (!variants)
        return false;
    for (guint i = 0; i < variants->len; i++) {
        const Variant *variant = variants->pdata[i];
        const char *unmet = unmet_need(variant->toolchain, needs);
        g_autofree char *objection =
            toolchain_objection(variant->toolchain, unmet ? unmet : test->name);
        if (!unmet || objection)
            add_case(plan, test, variant, (guint)timeout, objection);
    }
    return true;
}
