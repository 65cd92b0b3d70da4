/* Thresholds, percentages, globs, patches and the summing of rows. */
#include "covreport/gates.h"
#include "covreport/glob.h"
#include "covreport/patch.h"
#include "covreport/row_table.h"
#include "covreport/wording.h"

#include <string.h>

static void test_thresholds_are_exact()
{
    static const struct {
        const char *threshold;
        guint64 total, needed;
    } cases[] = {{"80", 2500, 2000},
                 {"80%", 2501, 2001},
                 {"100", 2072, 2072},
                 {"0", 7, 0},
                 {"66.66", 3, 2},
                 {"66.666666666666666666666", 3, 2},
                 {"66.66666666666666666667", 3, 3},
                 {"57", 100, 57},
                 {"0.0000001", 10, 1},
                 {".5", 1000, 5},
                 {"100.0", 0, 0}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_assert_true(fx_threshold_is_valid(cases[i].threshold));
        g_assert_cmpuint(fx_threshold_needs(cases[i].threshold, cases[i].total), ==,
                         cases[i].needed);
    }
    static const char *const invalid[] = {"",      ".",   "%",   "-1",  "101",
                                          "100.1", "1e1", "8 0", "nan", "79,5"};
    for (gsize i = 0; i < G_N_ELEMENTS(invalid); i++)
        g_assert_false(fx_threshold_is_valid(invalid[i]));
}

static void test_percentages_round_down()
{
    static const struct {
        FxTally tally;
        const char *text;
    } cases[] = {{{2, 3}, "66.66%"}, {{999999, 1000000}, "99.99%"}, {{57, 100}, "57.00%"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        FxPhrase percent = fx_percent(cases[i].tally);
        g_assert_cmpstr(percent.text, ==, cases[i].text);
    }
}

static void test_globs()
{
    static const struct {
        const char *glob, *name;
        bool matches;
    } cases[] = {
        {"*.c", "src/deep/a.c", true},      {"*.c", "a.cc", false},
        {"a.c", "src/a.c", true},           {"a.c", "data.c", false},
        {"./a.c", "src/a.c", false},        {"./a.c", "a.c", true},
        {"src/*.c", "src/a.c", true},       {"src/*.c", "src/deep/a.c", false},
        {"src/*", "src/deep/a.c", false},   {"src/**", "src/deep/a.c", true},
        {"src/**/*.c", "src/a.c", true},    {"src/**/*.c", "lib/src/a.c", false},
        {"**/test/**", "test/a.c", true},   {"**/test/**", "latest/a.c", false},
        {"vendor", "a/vendor/b/c.c", true}, {"vendor/", "vendor/c.c", true},
        {"lib/old", "lib/old/a.c", true},   {"lib/old", "lib/older/a.c", false},
        {"[a-c]?.c", "b1.c", true},         {"[!a-c]?.c", "b1.c", false},
        {"caf?.c", "caf\xc3\xa9.c", true},  {"caf?.c", "caf\xe9.c", true},
        {"a+(b)[.c", "a+(b)[.c", true},     {"\\*.c", "a.c", false},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GRegex) glob = fx_glob_compile(cases[i].glob, nullptr);
        if (g_regex_match(glob, cases[i].name, 0, nullptr) != cases[i].matches)
            g_test_fail_printf("%s against %s", cases[i].glob, cases[i].name);
    }
}

static void test_patch_is_read_and_undone()
{
    g_autoptr(GPtrArray) changes = fx_patch_parse("Subject: a mail\r\n"
                                                  "--- \"a/caf\\303\\251.c\"\t2020-01-01\r\n"
                                                  "+++ b/new name.c\t2020-01-02\r\n"
                                                  "@@ -1,5 +1,5 @@ int f()\r\n"
                                                  " one\r\n"
                                                  "--- two;\r\n"
                                                  "+++ two;\r\n"
                                                  "+extra\r\n"
                                                  "\r\n"
                                                  " four\r\n"
                                                  "-five\r\n"
                                                  "\\ No newline at end of file\r\n"
                                                  "-- \r\n",
                                                  nullptr);
    g_assert_cmpuint(changes->len, ==, 1);
    const FxChange *change = changes->pdata[0];
    g_assert_cmpstr(change->paths[FX_OLD], ==, "a/caf\xc3\xa9.c");
    g_assert_cmpstr(change->paths[FX_NEW], ==, "b/new name.c");
    const FxLineRange expected[][2] = {{{2, 1}, {2, 2}}, {{5, 1}, {6, 0}}};
    g_assert_cmpuint(change->edits->len, ==, G_N_ELEMENTS(expected));
    for (guint i = 0; i < change->edits->len; i++)
        g_assert_true(memcmp(g_array_index(change->edits, FxEdit, i).sides, expected[i],
                             sizeof expected[i]) == 0);

    static const char now[] = "one\n++ two;\nextra\n\nfour\n";
    g_autoptr(GString) before = fx_change_undo(change, now, strlen(now));
    g_assert_cmpstr(before->str, ==, "one\n-- two;\n\nfour\nfive");
}

static void test_bad_patches_are_refused()
{
    static const char *const cases[][2] = {
        {"int main(void);\n", "1: not a unified diff"},
        {"\033[1m--- a\033[m\n", "1: it has colour codes"},
        {"--- a\n+++ b\n@@ -1,2 +1,2 @@\n one\n", "4: a hunk does not match"},
        {"--- a\n+++ b\n@@ -1 +1 @@\n+one\n+two\n", "5: a hunk does not match"},
        {"--- a\n+++ b\n@@@ -1 -1 +1 @@@\n", "3: a hunk does not match"}};
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = nullptr;
        g_assert_null(fx_patch_parse(cases[i][0], &error));
        g_assert_true(g_str_has_prefix(error->message, cases[i][1]));
    }
}

typedef struct {
    guint key;
    guint count;
} Row;

static int compare_rows(gconstpointer a, gconstpointer b)
{
    return FX_ORDER(((const Row *)a)->key, ((const Row *)b)->key);
}

static void sum_rows(gpointer sum, gconstpointer row)
{
    ((Row *)sum)->count += ((const Row *)row)->count;
}

static void test_rows_in_any_order_are_summed()
{
    constexpr int KEYS = 1000;
    const FxRowKind kind = {sizeof(Row), compare_rows, sum_rows};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (gint32 longest_step = 2; longest_step < 4 * KEYS; longest_step *= 3) {
        guint expected[KEYS] = {};
        g_autoptr(GArray) rows = g_array_new(false, false, sizeof(Row));
        FxRowTable table = {.rows = rows};
        for (guint i = 0, key = 0; i < 2 * KEYS; i++) {
            key = (key + (guint)g_rand_int_range(random, 0, longest_step)) % KEYS;
            expected[key]++;
            fx_row_table_add(&table, &kind, &(Row){key, 1});
        }
        fx_row_table_settle(&table, &kind);
        guint index = 0;
        for (guint key = 0; key < KEYS; key++) {
            if (expected[key] == 0)
                continue;
            g_assert_cmpuint(g_array_index(rows, Row, index).key, ==, key);
            g_assert_cmpuint(g_array_index(rows, Row, index++).count, ==, expected[key]);
        }
        g_assert_cmpuint(rows->len, ==, index);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/rules/thresholds", test_thresholds_are_exact);
    g_test_add_func("/rules/percentages", test_percentages_round_down);
    g_test_add_func("/rules/globs", test_globs);
    g_test_add_func("/rules/patch", test_patch_is_read_and_undone);
    g_test_add_func("/rules/bad-patches", test_bad_patches_are_refused);
    g_test_add_func("/rules/rows", test_rows_in_any_order_are_summed);
    return g_test_run();
}
