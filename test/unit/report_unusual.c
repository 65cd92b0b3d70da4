/* Data that is hard to get from a real program: skipped functions, shared counters, huge counts,
 * and the lower bounds that a killed run leaves. */
#include "test/support/data_writer.h"
#include "test/support/reporting.h"

#include <string.h>

/*     1  int ran(int x) {         counter 1
 *     2      if (x)               counter 2; true is counter 3, and false never
 *     3          x++; }           counter 4
 *     4  int other(void) {}       skipped */
static FxMap *sample_map()
{
    FxMap *map = fx_map_new();
    map->counter_count = 4;
    FxMapFile file = {g_strdup("/sample/a.c"), 1};
    FxItem items[] = {{{0, 1, 5, 0}, 1}, {{0, 2, 9, 0}, 2}, {{0, 3, 9, 0}, 4}, {{0, 4, 5, 0}, 0}};
    FxFunction functions[] = {{g_strdup("ran"), items[0].place, 3, 1, nullptr},
                              {g_strdup("other"), items[3].place, 4, 0, g_strdup("too odd")}};
    FxBranch branch = {items[1].place, 0, 2};
    FxOutcome outcomes[] = {{FX_OUTCOME_TRUE, 0, 3}, {FX_OUTCOME_FALSE, 0, 0}};
    g_array_append_val(map->files, file);
    g_array_append_vals(map->items, items, G_N_ELEMENTS(items));
    g_array_append_vals(map->functions, functions, G_N_ELEMENTS(functions));
    g_array_append_val(map->branches, branch);
    g_array_append_vals(map->outcomes, outcomes, G_N_ELEMENTS(outcomes));
    return map;
}

/* The counters go through --save, which must keep all that matters. */
static FxRuns *sample_runs(guint32 flags, const guint64 *counters)
{
    g_autoptr(FxMap) map = sample_map();
    DataWriter writer = data_begin(&map, 1, false);
    data_add_slab(&writer, flags, counters, "", nullptr);
    g_autoptr(GBytes) written = data_finish(&writer);
    g_autoptr(FxRuns) unsaved = fx_runs_new(FX_KEEP_SERIES);
    g_assert_true(runs_add_bytes(unsaved, written, nullptr));
    g_autoptr(GBytes) saved = runs_saved(unsaved);
    FxRuns *runs = fx_runs_new(FX_KEEP_SERIES);
    g_assert_true(runs_add_bytes(runs, saved, nullptr));
    fx_runs_finish(runs);
    return runs;
}

static void assert_shows(guint32 flags, const guint64 *counters, FxFormatId format,
                         const char *part)
{
    g_autoptr(FxRuns) runs = sample_runs(flags, counters);
    g_autoptr(FxReport) report = report_of(runs);
    g_autofree char *text = nullptr;
    if (format == FX_HTML) {
        g_assert_true(fx_html_write(report, "html", nullptr));
        g_assert_true(g_file_get_contents("html/index.html", &text, nullptr, nullptr));
    } else {
        text = report_as(report, format);
    }
    if (!strstr(text, part))
        g_test_fail_printf("no '%s' in: %s", part, text);
}

static void test_every_format_tells_what_is_not_exact()
{
    const guint64 counters[] = {1, 1, 1, 1};
    for (FxFormatId format = 0; format < FX_FORMAT_COUNT; format++) {
        assert_shows(0, counters, format,
                     "a.c:4: function other was skipped, so it counts as not covered: too odd");
        assert_shows(FXCOV_SHARED, counters, format, "counts may be too low");
    }
    assert_shows(0, counters, FX_TEXT, "1/2 functions covered");
    assert_shows(0, counters, FX_TEXT, "3/4 lines covered");
}

static void test_huge_counts()
{
    const guint64 counters[] = {1, 1, 1, G_MAXUINT64};
    assert_shows(0, counters, FX_LCOV, "DA:3,18446744073709551615\n");
    assert_shows(0, counters, FX_JSON, "{\"line\":3,\"count\":9223372036854775807}");
    assert_shows(0, counters, FX_COBERTURA, "number=\"3\" hits=\"2147483647\"");
}

static void test_lower_bounds_stay_consistent()
{
    const guint64 only_a_branch[] = {0, 0, 5, 0};
    assert_shows(0, only_a_branch, FX_LCOV, "\nDA:2,5\n");
    assert_shows(0, only_a_branch, FX_LCOV, "FNDA:1,ran\n");
    const guint64 died_in_condition[] = {1, 1, 0, 0};
    assert_shows(0, died_in_condition, FX_LCOV, "FNH:1\nBRF:0\n");
    assert_shows(0, died_in_condition, FX_TEXT, "0/2 branches covered");
    const guint64 died_before_it[] = {1, 0, 0, 0};
    assert_shows(0, died_before_it, FX_LCOV, "BRDA:2,0,0,-\nBRDA:2,0,1,-\nBRF:2\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, nullptr);
    g_test_add_func("/unusual/notes", test_every_format_tells_what_is_not_exact);
    g_test_add_func("/unusual/huge-counts", test_huge_counts);
    g_test_add_func("/unusual/lower-bounds", test_lower_bounds_stay_consistent);
    return g_test_run();
}
