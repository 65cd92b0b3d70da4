/* The LCOV tracefile, in the subset that lcov 1.16 to 2.5, Codecov and Coveralls all read alike:
 * two-field FN records, numbered branches and no checksums. */
#include "covreport/formats.h"
#include "covreport/wording.h"

#include <string.h>

static void write_tally(FILE *stream, const char *record, FxTally tally)
{
    fprintf(stream, "%sF:%" G_GUINT64_FORMAT "\n%sH:%" G_GUINT64_FORMAT "\n", record, tally.total,
            record, tally.covered);
}

static bool any_line_ran(const FxFile *file, guint32 first, guint32 end)
{
    guint limit = fx_file_seek_line(file, end);
    for (guint i = fx_file_seek_line(file, first); i < limit; i++)
        if (g_array_index(file->lines, FxLine, i).count > 0)
            return true;
    return false;
}

/* genhtml 2.x takes a function to reach the next one's line, and refuses one that was not called
 * although such a line ran. That is so for a nested function. */
static bool *find_refused_functions(const FxFile *file)
{
    bool *refused = g_new0(bool, file->functions->len + 1);
    guint32 next = G_MAXUINT32;
    for (guint end = file->functions->len, first = end; end > 0; end = first) {
        const FxFunctionRow *functions = &g_array_index(file->functions, FxFunctionRow, 0);
        guint32 line = functions[end - 1].place.line;
        bool was_called = false;
        while (first > 0 && functions[first - 1].place.line == line)
            was_called |= functions[--first].count > 0;
        if (was_called || !any_line_ran(file, line, next))
            next = line;
        for (guint i = first; i < end; i++)
            refused[i] = next != line;
    }
    return refused;
}

/* A function that genhtml would refuse is listed on the line of the one around it. */
static void write_functions(FILE *stream, const FxFile *file)
{
    g_auto(GStrv) names = fx_unique_function_names(file);
    g_autofree bool *refused = find_refused_functions(file);
    g_autoptr(GString) counts = g_string_new(nullptr);
    guint32 line = 0;
    for (guint i = 0; i < file->functions->len; i++) {
        const FxFunctionRow *function = &g_array_index(file->functions, FxFunctionRow, i);
        if (!refused[i] || line == 0)
            line = function->place.line;
        fprintf(stream, "FN:%u,%s\n", line, names[i]);
        g_string_append_printf(counts, "FNDA:%" G_GUINT64_FORMAT ",%s\n", function->count,
                               names[i]);
    }
    fputs(counts->str, stream);
    write_tally(stream, "FN", file->tallies[FX_FUNCTIONS]);
}

/* Writes the outcomes of one condition or switch, and returns the row after them. */
static const FxBranchRow *write_block(FILE *stream, guint block, const FxBranchRow *first,
                                      const FxBranchRow *limit)
{
    const FxBranchRow *end = first;
    bool was_evaluated = false;
    for (; end < limit && fx_same_place(&end->place, &first->place); end++)
        was_evaluated |= end->count > 0;
    for (guint i = 0; first + i < end; i++) {
        if (was_evaluated)
            fprintf(stream, "BRDA:%u,%u,%u,%" G_GUINT64_FORMAT "\n", first->place.line, block, i,
                    first[i].count);
        else
            fprintf(stream, "BRDA:%u,%u,%u,-\n", first->place.line, block, i);
    }
    return end;
}

/* genhtml 2.x refuses a line that ran with none of its branches taken, as happens when the program
 * stops before the condition is decided. Such a line's branches are left out. */
static void write_branches(FILE *stream, const FxFile *file)
{
    FxTally written = file->tallies[FX_BRANCHES];
    FxBranchSpan span = {};
    FX_ARRAY_FOREACH (const FxLine, line, file->lines) {
        fx_file_next_branches(file, line->number, &span);
        if (span.tally.total == 0 || (line->count > 0 && span.tally.covered == 0)) {
            written.total -= span.tally.total;
            continue;
        }
        const FxBranchRow *row = &g_array_index(file->branches, FxBranchRow, span.first);
        const FxBranchRow *limit = row + span.tally.total;
        for (guint block = 0; row < limit; block++)
            row = write_block(stream, block, row, limit);
    }
    write_tally(stream, "BR", written);
}

/* A decision may begin on a later line of its statement, and lcov would add a line for it. */
static guint32 statement_line(const FxFile *file, const FxConditionRow *condition)
{
    guint after = fx_file_seek_line(file, condition->place.line + 1);
    return g_array_index(file->lines, FxLine, MAX(after, 1) - 1).number;
}

/* lcov tells a line's groups apart by their size alone, so a line's conditions form one group. */
static void write_conditions(FILE *stream, const FxFile *file)
{
    FxTally senses = {};
    const FxConditionRow *group = nullptr;
    guint size = 0;
    FX_ARRAY_FOREACH (const FxConditionRow, condition, file->conditions) {
        guint32 line = statement_line(file, condition);
        if (!group || condition == group + size) {
            group = condition;
            for (size = 1; group + size < condition_end; size++)
                if (statement_line(file, group + size) != line)
                    break;
        }
        guint index = (guint)(condition - group);
        for (int truth = true; truth >= false; truth--) {
            fprintf(stream, "MCDC:%u,%u,%c,%" G_GUINT64_FORMAT ",%u,%s\n", line, size,
                    truth ? 't' : 'f', condition->decided[truth], index,
                    condition->text && *condition->text ? condition->text : "?");
            senses.covered += condition->decided[truth] > 0 ? 1 : 0;
            senses.total++;
        }
    }
    write_tally(stream, "MC", senses);
}

static void write_file(FILE *stream, const FxStyle *style, const FxFile *file)
{
    /* Readers open this path, so it keeps its bytes, but for those that would end the record. */
    g_autofree char *path = g_strdup(style->lcov_absolute ? file->path : file->name);
    fprintf(stream, "TN:\nSF:%s\n", g_strdelimit(path, "\r\n", '?'));
    write_functions(stream, file);
    write_branches(stream, file);
    if (style->lcov_mcdc)
        write_conditions(stream, file);
    FX_ARRAY_FOREACH (const FxLine, line, file->lines)
        fprintf(stream, "DA:%u,%" G_GUINT64_FORMAT "\n", line->number, line->count);
    write_tally(stream, "L", file->tallies[FX_LINES]);
    fputs("end_of_record\n", stream);
}

void fx_lcov_write(const FxReport *report, const FxStyle *style, FILE *stream)
{
    FX_ARRAY_FOREACH (const FxNote, note, report->notes)
        fprintf(stream, "# %s\n", note->message);
    for (guint i = 0; i < report->files->len; i++)
        write_file(stream, style, report->files->pdata[i]);
}
