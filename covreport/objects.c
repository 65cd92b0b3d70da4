/* Finds the maps that objects, archives, programs and libraries carry. */
#include "covreport/objects.h"

#include "common/each.h"
#include "common/file_map.h"

#include <string.h>

static const struct {
    const char *bytes;
    gsize size;
} signatures[] = {
    {"\177ELF", 4},          {"!<arch>\n", 8}, {"MZ", 2}, {"\0asm", 4},
    {"\xcf\xfa\xed\xfe", 4}, /* Mach-O */
    {"\xca\xfe\xba\xbe", 4}, /* Mach-O for several processors */
};

/* COFF objects have no signature. */
static const char *const object_suffixes[] = {".o", ".obj"};

bool fx_object_recognise(const char *path, const char head[FXCOV_MAGIC_SIZE])
{
    for (gsize i = 0; i < G_N_ELEMENTS(signatures); i++)
        if (memcmp(head, signatures[i].bytes, signatures[i].size) == 0)
            return true;
    for (gsize i = 0; i < G_N_ELEMENTS(object_suffixes); i++)
        if (g_str_has_suffix(path, object_suffixes[i]))
            return true;
    return false;
}

GArray *fx_object_find_maps(GBytes *object)
{
    GArray *maps = g_array_new(false, false, sizeof(FxPackedMap));
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(object, &size);
    for (gsize offset = 0; offset < size;) {
        FxPackedMap map = {
            .packed = memmem(bytes + offset, size - offset, FXCOV_MAP_MAGIC, FXCOV_MAGIC_SIZE)};
        if (!map.packed)
            break;
        offset = (gsize)(map.packed - bytes);
        if (fx_map_read_label(map.packed, size - offset, &map.label, nullptr)) {
            g_array_append_val(maps, map);
            offset += map.label.size;
        } else {
            offset += FXCOV_MAGIC_SIZE;
        }
    }
    return maps;
}

bool fx_object_may_have_written(const char *binary, const char *data)
{
    g_autoptr(GBytes) object = fx_file_map(binary, nullptr);
    g_autoptr(FxDataFile) file = fx_data_file_open(data, nullptr);
    if (!object || !file)
        return true;
    g_autoptr(GArray) maps = fx_object_find_maps(object);
    g_autoptr(GHashTable) ids = g_hash_table_new(g_int64_hash, g_int64_equal);
    FX_ARRAY_FOREACH (FxPackedMap, map, maps)
        g_hash_table_add(ids, &map->label.id);
    FX_ARRAY_FOREACH (const FxPackedMap, map, file->maps)
        if (!g_hash_table_contains(ids, &map->label.id))
            return false;
    return true;
}
