/* Where a file's stamps come from. */
#pragma once

#include <glib.h>

typedef struct {
    bool is_fixed;   /* else each file's stamp is derived from its contents */
    guint32 seconds; /* since 1970; 0 unless fixed */
} FxStamp;

/* Takes the stamp from `option` if it is not null, else from SOURCE_DATE_EPOCH if that is set.
 * Either must be a decimal number that fits in 32 bits. */
bool fx_stamp_choose(const char *option, FxStamp *stamp, GError **error);

/* What __DATE__, __TIME__ and __TIMESTAMP__ give at one moment in UTC, without the quotes. */
typedef struct {
    char date[32];
    char time[32];
    char timestamp[64];
} FxDateMacros;

FxDateMacros fx_date_macros(guint32 seconds);
