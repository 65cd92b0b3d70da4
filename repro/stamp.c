/* Where a file's stamps come from. */
#include "repro/stamp.h"

#include "common/error.h"

#include <time.h>

gboolean fx_stamp_choose(const char *option, FxStamp *stamp, GError **error)
{
    const char *source = option ? "--timestamp" : "SOURCE_DATE_EPOCH";
    const char *text = option ? option : g_getenv(source);
    guint64 seconds = 0;
    if (text && !g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT32, &seconds, NULL))
        return fx_fail(error, "%s is '%s': it must be the seconds since 1970, from 0 to %u", source,
                       text, G_MAXUINT32);
    *stamp = (FxStamp){text != NULL, (guint32)seconds};
    return TRUE;
}

FxDateMacros fx_date_macros(guint32 seconds)
{
    /* asctime's form is that of __TIMESTAMP__ in every locale: "Thu Jan  1 00:00:00 1970\n". */
    FxDateMacros macros;
    time_t moment = seconds;
    struct tm parts;
    g_strchomp(asctime_r(gmtime_r(&moment, &parts), macros.timestamp));
    g_snprintf(macros.date, sizeof macros.date, "%.7s%.4s", macros.timestamp + 4,
               macros.timestamp + 20);
    g_snprintf(macros.time, sizeof macros.time, "%.8s", macros.timestamp + 11);
    return macros;
}
