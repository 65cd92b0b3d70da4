/* Unsigned LEB128 numbers: seven bits to a byte, lowest first, the top bit set on all but the
 * last. */
#pragma once

#include <glib.h>

/* Appends `number` to `bytes`. */
static inline void fx_varint_append(GString *bytes, guint64 number)
{
    for (; number >= 0x80; number >>= 7)
        g_string_append_c(bytes, (char)(number | 0x80));
    g_string_append_c(bytes, (char)number);
}

/* Reads the number at `*cursor` and steps over it. False if it does not end before `end`. */
static inline bool fx_varint_read(const guint8 **cursor, const guint8 *end, guint64 *number)
{
    *number = 0;
    for (guint shift = 0; shift < 64 && *cursor < end; shift += 7) {
        guint8 byte = *(*cursor)++;
        *number |= (guint64)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}
