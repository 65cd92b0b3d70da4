/* The report for people: why cases were skipped, what went wrong, then the totals. */
#include "test/runner/report.h"

#include <stdio.h>

/* Cases that were skipped for one reason share a line. */
static void print_skips(const Run *run)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) firsts = g_ptr_array_new();
    for (guint i = 0; i < run->cases->len; i++) {
        Case *test = run->cases->pdata[i];
        if (test->disposition == DISPOSITION_EXECUTABLE)
            continue;
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, test->message));
        if (g_hash_table_insert(counts, test->message, GUINT_TO_POINTER(count + 1)))
            g_ptr_array_add(firsts, test);
    }
    for (guint i = 0; i < firsts->len; i++) {
        const Case *test = firsts->pdata[i];
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, test->message));
        printf("%s: %s", disposition_names[test->disposition], test->name);
        if (count > 1)
            printf(" and %u more", count - 1);
        printf(": %s\n", test->message);
    }
}

static void print_problems(const Run *run, Result result, const char *heading)
{
    for (guint i = 0; i < run->cases->len; i++) {
        const Case *test = run->cases->pdata[i];
        if (test->result != result)
            continue;
        g_auto(GStrv) lines = g_strsplit(test->message, "\n", -1);
        g_autofree char *indented = g_strjoinv("\n    ", lines);
        printf("%s %s: %s\n\n", heading, test->name, indented);
    }
}

void report_text(const Run *run)
{
    print_skips(run);
    print_problems(run, RESULT_FLAKY, "FLAKY");
    print_problems(run, RESULT_FAILED, "FAILED");
    guint flaky = run_count(run, RESULT_FLAKY);
    printf("profile %s: %u of %u cases in %.1f s", run->profile, run->cases->len, run->total,
           run->duration);
    if (flaky)
        printf("; %u of the passes flaky", flaky);
    printf("\n%u passed, %u failed, %u skipped\n", run_count(run, RESULT_PASSED) + flaky,
           run_count(run, RESULT_FAILED), run_count(run, RESULT_SKIPPED));
}
