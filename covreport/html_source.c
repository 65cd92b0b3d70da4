/* The page of one source file: its text, and its counts as JSON for assets/source.js. Lines and
 * branches are flat arrays of numbers, which keeps a large file's page small and quick to open. */
#include "covreport/html.h"

#include "covreport/json.h"
#include "covreport/source.h"

/* JSON stays inside its <script> element as long as it has no '<'. */
static int write_json_bytes(const char *bytes, size_t size, void *stream)
{
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '<')
            fputs("\\u003c", stream);
        else
            putc_unlocked(bytes[i], stream);
    }
    return 0;
}

/* Takes over `value`. */
static void write_json(FILE *stream, json_t *value)
{
    json_dump_callback(value, write_json_bytes, stream, JSON_COMPACT);
    json_decref(value);
}

/* Numbers things from 0 in the order they are first met. */
typedef struct {
    GHashTable *numbers;
    GArray *things; /* guint32 */
} Numbering;

static Numbering new_numbering()
{
    return (Numbering){g_hash_table_new(nullptr, nullptr),
                       g_array_new(false, false, sizeof(guint32))};
}

static void clear_numbering(Numbering *numbering)
{
    g_hash_table_unref(numbering->numbers);
    g_array_unref(numbering->things);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Numbering, clear_numbering)

static guint number_of(Numbering *numbering, guint32 thing)
{
    gpointer number = nullptr;
    if (!g_hash_table_lookup_extended(numbering->numbers, GUINT_TO_POINTER(thing), nullptr,
                                      &number)) {
        number = GUINT_TO_POINTER(numbering->things->len);
        g_hash_table_insert(numbering->numbers, GUINT_TO_POINTER(thing), number);
        g_array_append_val(numbering->things, thing);
    }
    return GPOINTER_TO_UINT(number);
}

/* Each line is its number, count, whether it is changed, and its set of tests. */
static void write_lines(FILE *stream, const FxFile *file, Numbering *sets)
{
    const char *comma = "";
    fputs("{\"lines\":[", stream);
    FX_ARRAY_FOREACH (const FxLine, line, file->lines) {
        fprintf(stream, "%s%u,%" G_GUINT64_FORMAT ",%d,%u", comma, line->number, line->count,
                line->changed, number_of(sets, line->tests));
        comma = ",";
    }
    fputc(']', stream);
}

/* Each branch is its line, FxOutcomeKind, label's line and count. */
static void write_branches(FILE *stream, const FxFile *file)
{
    const char *comma = "";
    fputs(",\n\"branches\":[", stream);
    FX_ARRAY_FOREACH (const FxBranchRow, branch, file->branches) {
        fprintf(stream, "%s%u,%u,%u,%" G_GUINT64_FORMAT, comma, branch->place.line, branch->kind,
                branch->label_line, branch->count);
        comma = ",";
    }
    fputc(']', stream);
}

/* A set of tests is its runs of consecutive indexes, each as its first and its length. */
static void write_set(FILE *stream, const GArray *tests, Numbering *numbering)
{
    fputc('[', stream);
    for (guint i = 0; i < tests->len;) {
        guint first = number_of(numbering, g_array_index(tests, guint32, i));
        guint length = 1;
        while (i + length < tests->len &&
               number_of(numbering, g_array_index(tests, guint32, i + length)) == first + length)
            length++;
        fprintf(stream, "%s%u,%u", i ? "," : "", first, length);
        i += length;
    }
    fputc(']', stream);
}

/* The page names only the tests that ran something in it. */
static void write_tests(FILE *stream, const FxReport *report, const GArray *sets)
{
    g_auto(Numbering) numbering = new_numbering();
    fputs(",\n\"testSets\":[", stream);
    for (guint i = 0; i < sets->len; i++) {
        g_autoptr(GArray) tests = fx_report_tests_in(report, g_array_index(sets, FxTestSet, i));
        fputs(i ? "," : "", stream);
        write_set(stream, tests, &numbering);
    }
    fputs("],\n\"tests\":", stream);
    json_t *names = json_array();
    FX_ARRAY_FOREACH (const guint32, test, numbering.things)
        json_array_append_new(names, json_string(report->tests->pdata[*test]));
    write_json(stream, names);
}

static void write_data(FILE *stream, const FxReport *report, const FxFile *file)
{
    g_auto(Numbering) sets = new_numbering();
    fputs("<script id=\"data\" type=\"application/json\">", stream);
    write_lines(stream, file, &sets);
    write_branches(stream, file);
    write_tests(stream, report, sets.things);
    fputs(",\n\"functions\":", stream);
    write_json(stream, fx_json_functions(file));
    fputs(",\n\"decisions\":[", stream);
    for (guint i = 0; i < file->conditions->len;) {
        const FxConditionRow *first = &g_array_index(file->conditions, FxConditionRow, i);
        fputs(i ? "," : "", stream);
        write_json(stream, fx_json_decision(first));
        i += first->decision_size;
    }
    fputs("]}</script>\n", stream);
}

void fx_html_source_page(FILE *stream, const FxReport *report, const FxFile *file)
{
    fx_html_begin(stream, "source", file->label, "../");
    fputs("<a id=\"up\" href=\"../index.html\">All files</a> <strong>", stream);
    fx_html_text(stream, file->label);
    fputs("</strong></h1>\n", stream);
    fx_html_totals(stream, report, file->tallies);
    fputs("</header>\n", stream);
    fx_html_notes(stream, report, file->label);
    g_autoptr(FxSource) source = fx_source_open(file);
    if (!source)
        fputs("<p class=\"notes\">The source was not found, so only its counts are shown.</p>\n",
              stream);

    /* Browsers drop a newline that follows <pre>, so the source's own first line is safe. */
    fputs("<pre id=\"source\">\n", stream);
    if (source)
        fx_html_bytes(stream, source->text, (gsize)(source->end - source->text));
    fputs("</pre>\n", stream);
    write_data(stream, report, file);
    fputs("</body>\n</html>\n", stream);
}
