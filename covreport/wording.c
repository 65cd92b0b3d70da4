/* How figures and names are spelled, the same in every format. */
#include "covreport/wording.h"

static constexpr int WHOLE = 10000;
static constexpr int FAIR = 7500;
static constexpr int GOOD = 9000;
static constexpr int REPLACEMENT_CHARACTER = 0xfffd;

guint fx_hundredths(FxTally tally)
{
    return tally.total == 0 ? WHOLE : (guint)(tally.covered * WHOLE / tally.total);
}

FxPhrase fx_percent(FxTally tally)
{
    FxPhrase phrase;
    guint hundredths = fx_hundredths(tally);
    g_snprintf(phrase.text, sizeof phrase.text, "%u.%02u%%", hundredths / 100, hundredths % 100);
    return phrase;
}

FxPhrase fx_fraction(FxTally tally)
{
    FxPhrase phrase;
    g_snprintf(phrase.text, sizeof phrase.text, "%" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT,
               tally.covered, tally.total);
    return phrase;
}

FxPhrase fx_summary(FxTally tally, FxMeasure measure)
{
    FxPhrase phrase;
    g_snprintf(phrase.text, sizeof phrase.text, "%s %s covered (%s)", fx_fraction(tally).text,
               fx_measures[measure].plural, fx_percent(tally).text);
    return phrase;
}

const char *fx_outcome_name(FxOutcomeKind kind)
{
    static const char *const names[] = {[FX_OUTCOME_TRUE] = "true",
                                        [FX_OUTCOME_FALSE] = "false",
                                        [FX_OUTCOME_LABEL] = "case",
                                        [FX_OUTCOME_NO_LABEL] = "default"};
    return names[kind];
}

FxGrade fx_grade(FxTally tally)
{
    if (fx_hundredths(tally) >= GOOD)
        return FX_GRADE_GOOD;
    return fx_hundredths(tally) >= FAIR ? FX_GRADE_FAIR : FX_GRADE_LOW;
}

static bool is_missed(const FxFile *file, guint index, FxMeasure measure)
{
    const FxLine *line = &g_array_index(file->lines, FxLine, index);
    return line->count == 0 && (measure != FX_CHANGED_LINES || line->changed);
}

char *fx_missed_ranges(const FxFile *file, FxMeasure measure, guint limit)
{
    GString *ranges = g_string_new(nullptr);
    guint count = 0;
    for (guint i = 0; i < file->lines->len; i++) {
        if (!is_missed(file, i, measure))
            continue;
        guint first = i;
        while (i + 1 < file->lines->len && is_missed(file, i + 1, measure))
            i++;
        if (++count > limit)
            continue;
        g_string_append_printf(ranges, "%s%u", count > 1 ? ", " : "",
                               g_array_index(file->lines, FxLine, first).number);
        if (i > first)
            g_string_append_printf(ranges, "-%u", g_array_index(file->lines, FxLine, i).number);
    }
    if (count > limit)
        g_string_append_printf(ranges, " and %u more", count - limit);
    return g_string_free(ranges, false);
}

char *fx_printable(const char *bytes)
{
    g_autofree char *valid = g_utf8_make_valid(bytes, -1);
    GString *printable = g_string_new(nullptr);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        bool unsafe = g_unichar_iscntrl(character) || (character | 1) == 0xffff;
        g_string_append_unichar(printable, unsafe ? REPLACEMENT_CHARACTER : character);
    }
    return g_string_free(printable, false);
}

GStrv fx_unique_function_names(const FxFile *file)
{
    GStrv names = g_new0(char *, file->functions->len + 1);
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, nullptr);
    for (guint i = 0; i < file->functions->len; i++) {
        char *name = fx_printable(g_array_index(file->functions, FxFunctionRow, i).name);
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, name)) + 1;
        names[i] = count == 1 ? g_strdup(name) : g_strdup_printf("%s.%u", name, count);
        g_hash_table_insert(counts, name, GUINT_TO_POINTER(count));
    }
    return names;
}
