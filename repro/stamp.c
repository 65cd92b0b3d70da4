/* Where a file's stamps come from. */
#include "repro/stamp.h"

#include "common/error.h"

#include <locale.h>
#include <time.h>

bool fx_stamp_choose(const char *option, FxStamp *stamp, GError **error)
{
    const char *source = option ? "--timestamp" : "SOURCE_DATE_EPOCH";
    const char *text = option ? option : g_getenv(source);
    guint64 seconds = 0;
    if (text && !g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT32, &seconds, nullptr))
        return fx_fail(error, "%s is '%s': it must be the seconds since 1970, from 0 to %u", source,
                       text, G_MAXUINT32);
    *stamp = (FxStamp){text != nullptr, (guint32)seconds};
    return true;
}

FxDateMacros fx_date_macros(guint32 seconds)
{
    FxDateMacros macros;
    time_t moment = seconds;
    struct tm parts;
    gmtime_r(&moment, &parts);
    locale_t english = newlocale(LC_ALL_MASK, "C", nullptr);
    strftime_l(macros.date, sizeof macros.date, "%b %e %Y", &parts, english);
    strftime_l(macros.time, sizeof macros.time, "%T", &parts, english);
    strftime_l(macros.timestamp, sizeof macros.timestamp, "%a %b %e %T %Y", &parts, english);
    freelocale(english);
    return macros;
}
