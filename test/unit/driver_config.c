/* fxcc.config, as people really save it. */
#include "common/config.h"

#include <glib/gstdio.h>
#include <string.h>

static FxConfig *read_bytes(const char *bytes, gssize size, GError **error)
{
    g_assert_true(g_file_set_contents("fxcc.config", bytes, size, nullptr));
    FxConfig *config = fx_config_find("some/folder/below", error);
    g_unlink("fxcc.config");
    return config;
}

static void test_every_way_of_saving_means_the_same()
{
    static const char *const texts[] = {
        "Config All Coverage atomic\nConfig All Exclude my dir/*\nConfig All FailUnder 79.5\n",
        "\357\273\277Config All Coverage atomic\r\n\r\nExclude my dir/*\r\nFailUnder 79.5",
        "# caf\xE9\n\tconfig ALL\tcoverage  Atomic # why\rExclude \"my dir/*\" \nfailunder 79.5 \n",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(FxConfig) config = read_bytes(texts[i], -1, nullptr);
        g_assert_nonnull(config);
        g_assert_cmpint(config->coverage, ==, FX_SWITCH_ATOMIC);
        g_assert_cmpuint(config->exclude->len, ==, 1);
        g_assert_cmpstr(config->exclude->pdata[0], ==, "my dir/*");
        g_assert_cmpstr(config->fail_under, ==, "79.5");
    }
}

static void test_chosen_configuration_adds_to_all()
{
    static const char text[] =
        "Config Debug Coverage on\nConfig All Coverage off\n"
        "Config All Sanitize divcheck\nConfig Debug Sanitize shiftchecks, divcheck rangechecks\n"
        "Config Release Reproducible on\n";
    g_setenv("FXCC_CONFIG", "Debug", true);
    g_autoptr(FxConfig) config = read_bytes(text, -1, nullptr);
    g_unsetenv("FXCC_CONFIG");
    g_assert_cmpint(config->coverage, ==, FX_SWITCH_ON);
    g_assert_cmpuint(config->checks, ==, FX_CHECK_DIVIDE | FX_CHECK_SHIFT | FX_CHECK_RANGE);
    g_assert_cmpint(config->reproducible, ==, FX_SWITCH_UNSET);
}

static void test_bad_line_names_its_place()
{
    static const char *const lines[] = {
        "Config All Compiler gcc", "Config Coverage on", "Config All Mcdc", "Config",
        "Config X Sanitize range", "FailUnder 101",      "FailUnder 8.0.1", "Mcdc atomic",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autofree char *text = g_strconcat("# first\r\n\r\n", lines[i], nullptr);
        g_autoptr(GError) error = nullptr;
        g_assert_null(read_bytes(text, -1, &error));
        g_assert_nonnull(strstr(error->message, "fxcc.config:3: "));
    }
    g_autoptr(GError) error = nullptr;
    g_assert_null(read_bytes("\xFF\xFE#\0", 4, &error));
    g_assert_nonnull(strstr(error->message, "UTF-16"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/saving", test_every_way_of_saving_means_the_same);
    g_test_add_func("/configurations", test_chosen_configuration_adds_to_all);
    g_test_add_func("/errors", test_bad_line_names_its_place);
    return g_test_run();
}
