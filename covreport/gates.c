/* Gates: thresholds that coverage must reach. */
#include "covreport/gates.h"

#include "common/error.h"
#include "covreport/wording.h"

#include <string.h>

/* Multiplies digit by digit, so that any number of decimals is exact. */
guint64 fx_threshold_needs(const char *threshold, guint64 total)
{
    char *point = nullptr;
    guint64 whole = g_ascii_strtoull(threshold, &point, 10);
    guint64 carry = 0;
    bool has_remainder = false;
    for (gsize i = *point == '.' ? strspn(point + 1, "0123456789") : 0; i > 0; i--) {
        carry += (guint64)(point[i] - '0') * total;
        has_remainder |= carry % 10 != 0;
        carry /= 10;
    }
    guint64 product = whole * total + carry;
    return product / 100 + (has_remainder || product % 100 != 0 ? 1 : 0);
}

bool fx_gate_can_judge(const FxReport *report, FxMeasure measure, GError **error)
{
    const char *gate = fx_measures[measure].gate;
    if (!fx_report_measures(report, measure))
        return fx_fail(error, "--%s has no data to judge; build with 'fxcc -coverage-mcdc'", gate);
    const FxNote *stale = fx_report_find_note(report, FX_NOTE_STALE);
    if (stale)
        return fx_fail(error, "--%s cannot be judged while %s is left out", gate, stale->file);
    return true;
}

char *fx_gate_judge(const FxReport *report, FxMeasure measure, const char *threshold)
{
    const FxMeasureNames *names = &fx_measures[measure];
    FxTally tally = report->tallies[measure];
    guint64 needed = fx_threshold_needs(threshold, tally.total);
    if (tally.covered >= needed)
        return nullptr;
    guint64 lacking = needed - tally.covered;
    return g_strdup_printf("--%s %s failed: %s; %" G_GUINT64_FORMAT " more %s needed", names->gate,
                           threshold, fx_summary(tally, measure).text, lacking,
                           lacking == 1 ? names->noun : names->plural);
}
