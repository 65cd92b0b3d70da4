/* Multiplies lists of toolchains, levels, linkages and options into variants. */
#include "test/runner/variant.h"

#include "common/error.h"
#include "test/runner/annotations.h"

const char *const axis_keys[AXIS_COUNT] = {"toolchains", "levels", "linkages", "options"};
static const char *const axis_defaults[AXIS_COUNT] = {"gcc", "O0", "default", "none"};

static void variant_free(gpointer data)
{
    Variant *variant = data;
    g_free(variant->name);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++)
        g_free(variant->values[axis]);
    g_free(variant);
}

/* Joins the values of the listed axes. The usual linkage and the lack of an option go unsaid. */
static char *name_variant(const Variant *variant, const char *const lists[AXIS_COUNT])
{
    GString *name = g_string_new(nullptr);
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        const char *value = variant->values[axis];
        if (!lists[axis] || (axis >= AXIS_LINKAGE && g_str_equal(value, axis_defaults[axis])))
            continue;
        g_string_append_printf(name, "%s%s", name->len && *value != '-' ? "-" : "", value);
    }
    return g_string_free(name, false);
}

/* Returns combination `number`, counting with the last axis fastest. */
static Variant *pick_variant(const char *const lists[AXIS_COUNT], guint number)
{
    Variant *variant = g_new0(Variant, 1);
    for (Axis axis = AXIS_COUNT; axis-- > 0;) {
        g_auto(GStrv) values = split_words(lists[axis]);
        guint count = g_strv_length(values);
        variant->values[axis] = g_strdup(count ? values[number % count] : axis_defaults[axis]);
        number /= MAX(count, 1);
    }
    variant->name = name_variant(variant, lists);
    return variant;
}

GPtrArray *variants_expand(const char *const lists[AXIS_COUNT], GHashTable *toolchains,
                           GError **error)
{
    guint count = 1;
    for (Axis axis = 0; axis < AXIS_COUNT; axis++) {
        g_auto(GStrv) values = split_words(lists[axis]);
        count *= MAX(g_strv_length(values), 1);
    }
    g_autoptr(GPtrArray) variants = g_ptr_array_new_with_free_func(variant_free);
    for (guint number = 0; number < count; number++) {
        Variant *variant = pick_variant(lists, number);
        g_ptr_array_add(variants, variant);
        const char *name = variant->values[AXIS_TOOLCHAIN];
        variant->toolchain = g_hash_table_lookup(toolchains, name);
        if (!variant->toolchain) {
            fx_fail(error, "unknown toolchain '%s': add toolchains/%s.conf", name, name);
            return nullptr;
        }
    }
    return g_steal_pointer(&variants);
}

GStrv variant_environment(const Variant *variant)
{
    const Toolchain *toolchain = variant->toolchain;
    const char *option = variant->values[AXIS_OPTION];
    g_autofree char *flags =
        g_strdup_printf("%s -%s", toolchain->flags, variant->values[AXIS_LEVEL]);
    const char *const settings[][2] = {
        {"TEST_TOOLCHAIN", toolchain->name},
        {"TEST_CC", toolchain->compiler},
        {"TEST_CFLAGS", g_strstrip(flags)},
        {"TEST_RUN", toolchain->run},
        {"TEST_EXE", toolchain->suffix},
        {"TEST_LEVEL", variant->values[AXIS_LEVEL]},
        {"TEST_LINKAGE", variant->values[AXIS_LINKAGE]},
        {"TEST_OPTION", g_str_equal(option, axis_defaults[AXIS_OPTION]) ? "" : option},
    };
    GStrv environment = nullptr;
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        environment = g_environ_setenv(environment, settings[i][0], settings[i][1], true);
    return environment;
}
