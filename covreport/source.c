/* A source file's text, by lines. */
#include "covreport/source.h"

#include "common/file_map.h"

#include <string.h>

bool fx_is_c_source(const char *path)
{
    return g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".h");
}

FxSource *fx_source_open(const FxFile *file)
{
    g_autoptr(GBytes) bytes = file->has_text ? fx_file_map(file->path, nullptr) : nullptr;
    gsize size = 0;
    const char *text = bytes ? g_bytes_get_data(bytes, &size) : nullptr;
    if (size == 0 || fx_source_hash(text, size) != file->hash)
        return nullptr;

    FxSource *source = g_new0(FxSource, 1);
    source->bytes = g_steal_pointer(&bytes);
    source->text = text + fx_byte_order_mark_size(text, size);
    source->end = text + size;
    return source;
}

void fx_source_free(FxSource *source)
{
    if (!source)
        return;
    g_bytes_unref(source->bytes);
    if (source->line_starts)
        g_array_unref(source->line_starts);
    g_free(source);
}

static const GArray *line_starts(FxSource *source)
{
    if (source->line_starts)
        return source->line_starts;
    source->line_starts = g_array_new(false, true, sizeof(gsize));
    g_array_set_size(source->line_starts, 1);
    for (const char *at = source->text; at < source->end; at++) {
        if (*at == '\n' || (*at == '\r' && (at + 1 == source->end || at[1] != '\n'))) {
            gsize start = (gsize)(at + 1 - source->text);
            g_array_append_val(source->line_starts, start);
        }
    }
    return source->line_starts;
}

guint32 fx_source_line_at(FxSource *source, const char *at)
{
    const GArray *starts = line_starts(source);
    guint low = 0;
    guint high = starts->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (source->text + g_array_index(starts, gsize, middle) <= at)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const char *fx_source_at(FxSource *source, guint32 line, guint32 column)
{
    const GArray *starts = line_starts(source);
    if (line == 0 || column == 0 || line > starts->len)
        return source->end;
    gsize offset = g_array_index(starts, gsize, line - 1) + column - 1;
    return source->text + MIN(offset, (gsize)(source->end - source->text));
}
