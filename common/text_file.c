/* Text as editors save it. */
#include "common/text_file.h"

#include "common/error.h"

#include <string.h>
#include <xxhash.h>

char *fx_text_file_read(const char *path, GError **error)
{
    g_autofree char *text = nullptr;
    gsize size = 0;
    if (!g_file_get_contents(g_str_equal(path, "-") ? "/dev/stdin" : path, &text, &size, error))
        return nullptr;
    if (strlen(text) == size)
        return g_strdup(text + fx_byte_order_mark_size(text, size));
    fx_fail(error, "%s:1: it holds NUL bytes, as UTF-16 does; save it as UTF-8", path);
    return nullptr;
}

gsize fx_byte_order_mark_size(const char *text, gsize size)
{
    static const char mark[] = "\xef\xbb\xbf";
    return size >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
}

guint64 fx_source_hash(const char *text, gsize size)
{
    gsize mark_size = fx_byte_order_mark_size(text, size);
    if (mark_size > 0) {
        text += mark_size;
        size -= mark_size;
    }
    if (size == 0 || !memchr(text, '\r', size))
        return XXH3_64bits(text, size);

    g_autofree char *plain = g_malloc(size);
    gsize length = 0;
    for (gsize i = 0; i < size; i++) {
        if (text[i] != '\r')
            plain[length++] = text[i];
        else if (i + 1 == size || text[i + 1] != '\n')
            plain[length++] = '\n';
    }
    return XXH3_64bits(plain, length);
}
