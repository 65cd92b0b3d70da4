/* Finds the exclusion markers of lcov and gcovr in a source, and removes what they exclude. */
#include "covreport/markers.h"

#include <string.h>

typedef enum {
    EVERYTHING,
    BRANCHES, /* and conditions */
    UNREACHABLE,
    TARGET_COUNT
} Target;

typedef enum {
    LINE,
    START,
    STOP,
    FUNCTION,
    UNTAKEN, /* with the figures after it, as in `: 1/2` */
    LEADING_HERE
} Action;

typedef struct {
    const char *name; /* after LCOV, GCOV or GCOVR */
    Target target;
    Action action;
} Marker;

static const Marker markers[] = {
    {"_EXCL_LINE", EVERYTHING, LINE},
    {"_EXCL_START", EVERYTHING, START},
    {"_EXCL_STOP", EVERYTHING, STOP},
    {"_EXCL_FUNCTION", EVERYTHING, FUNCTION},
    {"_EXCL_BR_LINE", BRANCHES, LINE},
    {"_EXCL_BR_START", BRANCHES, START},
    {"_EXCL_BR_STOP", BRANCHES, STOP},
    {"_EXCL_BR_WITHOUT_HIT", BRANCHES, UNTAKEN},
    {"_EXCL_BR_SOURCE", BRANCHES, LEADING_HERE},
    {"_UNREACHABLE_LINE", UNREACHABLE, LINE},
    {"_UNREACHABLE_START", UNREACHABLE, START},
    {"_UNREACHABLE_STOP", UNREACHABLE, STOP},
};

/* What is excluded on a line: a bit for each Target, and these. */
enum {
    DROP_UNTAKEN = 1 << TARGET_COUNT,
    DROP_LABEL = 2 << TARGET_COUNT,
    DROP_LINE = 1 << EVERYTHING | 1 << UNREACHABLE,
    DROP_BRANCHES = DROP_LINE | 1 << BRANCHES
};

typedef struct {
    FxReport *report;
    FxFile *file;
    FxSource *source;
    guint8 *drops; /* by line number; null until a marker is found */
    guint32 line_count;
    guint32 open_since[TARGET_COUNT];
} Scan;

static guint drops_at(const Scan *scan, guint32 line)
{
    return line <= scan->line_count ? scan->drops[line] : 0;
}

static void drop(Scan *scan, guint32 first, guint32 last, guint bits)
{
    for (guint32 line = first; line <= MIN(last, scan->line_count); line++)
        scan->drops[line] |= (guint8)bits;
}

static void complain(const Scan *scan, guint32 line, const char *complaint)
{
    fx_report_note(scan->report, FX_NOTE_MARKER, scan->file->name, line, "%s", complaint);
}

static void drop_function(Scan *scan, guint32 line)
{
    bool found = false;
    FX_ARRAY_FOREACH (const FxFunctionRow, function, scan->file->functions) {
        if (function->place.line == line) {
            drop(scan, line, MAX(line, function->end_line), 1 << EVERYTHING);
            found = true;
        }
    }
    if (!found)
        complain(scan, line, "an EXCL_FUNCTION marker is ignored: no function is named here");
}

/* The marker states how many branches are untaken, so that it lapses when the code changes. */
static void drop_untaken(Scan *scan, guint32 line, const char *argument)
{
    guint untaken = 0;
    guint total = 0;
    FX_ARRAY_FOREACH (const FxBranchRow, branch, scan->file->branches) {
        total += branch->place.line == line;
        untaken += branch->place.line == line && branch->count == 0;
    }
    g_autofree char *actual = g_strdup_printf("%u/%u", untaken, total);
    g_autofree char *stated = g_strndup(argument, (gsize)MIN(scan->source->end - argument, 32));
    char *digits = stated + strspn(stated, ": \t");
    digits[strspn(digits, "0123456789/")] = '\0';
    if (g_str_equal(digits, actual))
        drop(scan, line, line, DROP_UNTAKEN);
    else
        fx_report_note(scan->report, FX_NOTE_MARKER, scan->file->name, line,
                       "an EXCL_BR_WITHOUT_HIT marker is ignored: %s branches are untaken", actual);
}

static void obey(Scan *scan, const Marker *marker, const char *at)
{
    if (!scan->drops) {
        scan->line_count = fx_source_line_at(scan->source, scan->source->end);
        scan->drops = g_new0(guint8, scan->line_count + 1);
    }
    guint32 line = fx_source_line_at(scan->source, at);
    guint32 *open_since = &scan->open_since[marker->target];
    switch (marker->action) {
    case LINE:
        drop(scan, line, line, 1U << marker->target);
        break;
    case START:
        if (*open_since)
            complain(scan, line, "a START marker is ignored: an earlier one is still open");
        else
            *open_since = line;
        break;
    case STOP:
        if (*open_since)
            drop(scan, *open_since, MAX(*open_since, line - 1), 1U << marker->target);
        else
            complain(scan, line, "a STOP marker is ignored: it has no START");
        *open_since = 0;
        break;
    case FUNCTION:
        drop_function(scan, line);
        break;
    case UNTAKEN:
        drop_untaken(scan, line, at + strlen(marker->name));
        break;
    case LEADING_HERE:
        drop(scan, line, line, DROP_LABEL);
        break;
    }
}

static bool has_at(const char *at, const char *end, const char *word)
{
    return (gsize)(end - at) >= strlen(word) && memcmp(at, word, strlen(word)) == 0;
}

/* All prefixes end in V or VR, and few bytes of C are a V. */
const char *fx_markers_find(const char *text, const char *end)
{
    for (const char *at = text; (at = memchr(at, 'V', (gsize)(end - at))); at++)
        if (at - text >= 3 && (has_at(at - 3, end, "LCOV") || has_at(at - 3, end, "GCOV")))
            return at + (has_at(at - 3, end, "GCOVR") ? 2 : 1);
    return nullptr;
}

static void obey_all(Scan *scan)
{
    const char *end = scan->source->end;
    for (const char *name = scan->source->text; (name = fx_markers_find(name, end));)
        for (gsize i = 0; i < G_N_ELEMENTS(markers); i++)
            if (has_at(name, end, markers[i].name))
                obey(scan, &markers[i], name);
    for (int target = 0; target < TARGET_COUNT; target++)
        if (scan->open_since[target])
            complain(scan, scan->open_since[target], "a START marker is ignored: it has no STOP");
}

static bool keep_line(const Scan *scan, gpointer row)
{
    const FxLine *line = row;
    if (drops_at(scan, line->number) & 1 << UNREACHABLE && line->count > 0)
        complain(scan, line->number, "this line is marked UNREACHABLE, and yet it ran");
    return !(drops_at(scan, line->number) & DROP_LINE);
}

static bool keep_branch(const Scan *scan, gpointer row)
{
    const FxBranchRow *branch = row;
    guint excluding = DROP_BRANCHES | (branch->count == 0 ? DROP_UNTAKEN : 0);
    return !(drops_at(scan, branch->place.line) & excluding) &&
           !(drops_at(scan, branch->label_line) & DROP_LABEL);
}

static bool keep_condition(const Scan *scan, gpointer row)
{
    return !(drops_at(scan, ((const FxConditionRow *)row)->place.line) & DROP_BRANCHES);
}

static bool keep_function(const Scan *scan, gpointer row)
{
    return !(drops_at(scan, ((const FxFunctionRow *)row)->place.line) & DROP_LINE);
}

static void filter_rows(const Scan *scan, GArray *rows, bool (*keep)(const Scan *, gpointer))
{
    gsize size = g_array_get_element_size(rows);
    gsize kept = 0;
    for (gsize i = 0; i < rows->len; i++)
        if (keep(scan, rows->data + i * size))
            memmove(rows->data + kept++ * size, rows->data + i * size, size);
    g_array_set_size(rows, (guint)kept);
}

/* A function whose first line alone is excluded moves to the first line that it has left, since
 * genhtml would give those lines to the function before it. One that ran moves to a line that
 * ran. */
static void move_functions(const Scan *scan)
{
    const FxFile *file = scan->file;
    FX_ARRAY_FOREACH (FxFunctionRow, function, file->functions) {
        if (keep_function(scan, function))
            continue;
        guint32 next = function + 1 < function_end ? function[1].place.line : G_MAXUINT32;
        for (guint i = fx_file_seek_line(file, function->place.line); i < file->lines->len; i++) {
            const FxLine *line = &g_array_index(file->lines, FxLine, i);
            if (line->number > function->end_line || line->number >= next)
                break;
            if (line->count > 0 || function->count == 0) {
                function->place.line = line->number;
                break;
            }
        }
    }
}

void fx_markers_apply(FxReport *report, FxFile *file, FxSource *source)
{
    Scan scan = {.report = report, .file = file, .source = source};
    obey_all(&scan);
    if (!scan.drops)
        return;
    filter_rows(&scan, file->lines, keep_line);
    filter_rows(&scan, file->branches, keep_branch);
    filter_rows(&scan, file->conditions, keep_condition);
    move_functions(&scan);
    filter_rows(&scan, file->functions, keep_function);
    g_free(scan.drops);
}
