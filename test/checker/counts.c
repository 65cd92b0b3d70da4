/* Reads counts from an LCOV report, in the terms of annotations:
 *
 *     DA:7,3                      "count 7"     3
 *     BRDA:7,0,0,2  BRDA:7,0,1,1  "branches 7"  2 1
 *     FN:5,main  FNDA:1,main      "calls 5"     1
 */
#include "test/checker/counts.h"

#include "common/error.h"
#include "test/checker/program.h"

static void append(GHashTable *counts, const char *key, const char *line, const char *count)
{
    char *place = g_strjoin(" ", key, line, nullptr);
    const char *before = g_hash_table_lookup(counts, place);
    g_hash_table_insert(counts, place,
                        before ? g_strjoin(" ", before, count, nullptr) : g_strdup(count));
}

static void read_record(GHashTable *counts, GHashTable *function_lines, const char *record)
{
    g_auto(GStrv) fields = g_strsplit_set(record, ":,", -1);
    guint length = g_strv_length(fields);
    if (length < 3)
        return;
    const char *last = fields[length - 1];
    if (g_str_equal(fields[0], "DA"))
        append(counts, "count", fields[1], fields[2]);
    else if (g_str_equal(fields[0], "BRDA")) /* "-" is a branch whose condition never ran */
        append(counts, "branches", fields[1], g_str_equal(last, "-") ? "0" : last);
    else if (g_str_equal(fields[0], "FN"))
        g_hash_table_insert(function_lines, g_strdup(last), g_strdup(fields[1]));
    else if (g_str_equal(fields[0], "FNDA"))
        append(counts, "calls", g_hash_table_lookup(function_lines, last), fields[1]);
}

GHashTable *counts_read(const char *folder, const char *source, GError **error)
{
    g_autofree char *parent = g_path_get_dirname(source);
    g_autofree char *root = g_shell_quote(parent);
    g_auto(Outcome) report = {};
    if (!run_command(&report, error, "cov-report %s --root %s --lcov -", folder, root))
        return nullptr;
    if (!g_str_equal(report.ending, "0")) {
        fx_fail(error, "cov-report ended with %s:\n%s", report.ending, report.errors);
        return nullptr;
    }

    GHashTable *counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) function_lines =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *name = g_path_get_basename(source);
    g_auto(GStrv) records = g_strsplit(report.output, "\n", -1);
    bool in_source = false;
    for (char **record = records; *record; record++) {
        if (g_str_has_prefix(*record, "SF:")) {
            g_autofree char *file = g_path_get_basename(*record + strlen("SF:"));
            in_source = g_str_equal(file, name);
        } else if (in_source) {
            read_record(counts, function_lines, *record);
        }
    }
    return counts;
}
