/* Picks the parser for a file, and completes and checks what it finds. */
#include "repro/formats.h"

#include "common/each.h"

#include <zlib.h>

/* Past this, a compressed section is compared as it is stored. */
#define INFLATED_LIMIT ((gsize)1 << 30)

static const struct {
    const char *name;
    bool (*parse)(FxReader *, FxLayout *);
    bool may_be_member;
} formats[] = {
    [FX_FORMAT_OTHER] = {"other", nullptr, true},
    [FX_FORMAT_PE] = {"PE image", fx_pe_parse, false},
    [FX_FORMAT_COFF] = {"COFF object", fx_coff_parse, true},
    [FX_FORMAT_ARCHIVE] = {"archive", fx_archive_parse, false},
    [FX_FORMAT_ELF] = {"ELF", fx_elf_parse, true},
    [FX_FORMAT_PDB] = {"PDB", fx_pdb_parse, false},
};

static const char *const debug_prefixes[] = {".debug", ".zdebug", ".stab", ".gnu.debuglto_",
                                             nullptr};
static const char *const table_prefixes[] = {
    ".buildid",  ".comment", ".dyn",      ".edata",  ".eh_fram", ".gnu.hash", ".gnu.lto_",
    ".gnu.vers", ".got",     ".hash",     ".idata",  ".llvm_",   ".pdata",    ".plt",
    ".rel",      ".strtab",  ".shstrtab", ".symtab", ".xdata",   nullptr};

const char *fx_format_name(FxFormat format)
{
    return formats[format].name;
}

static void clear_region(gpointer region)
{
    g_free(((FxRegion *)region)->name);
}

static GArray *region_array_new()
{
    GArray *regions = g_array_new(false, false, sizeof(FxRegion));
    g_array_set_clear_func(regions, clear_region);
    return regions;
}

static FxLayout *layout_new(guint64 start, guint64 end)
{
    FxLayout *layout = g_new0(FxLayout, 1);
    layout->start = start;
    layout->end = end;
    layout->fields = g_array_new(false, false, sizeof(FxField));
    layout->regions = region_array_new();
    layout->members = g_ptr_array_new_with_free_func((GDestroyNotify)fx_layout_free);
    return layout;
}

void fx_layout_free(FxLayout *layout)
{
    g_free(layout->name);
    g_array_unref(layout->fields);
    g_array_unref(layout->regions);
    g_ptr_array_unref(layout->members);
    g_free(layout);
}

FxLayout *fx_layout_add_member(FxLayout *archive, char *name, guint64 start, guint64 end)
{
    FxLayout *member = layout_new(start, end);
    member->name = name;
    g_ptr_array_add(archive->members, member);
    return member;
}

void fx_layout_add_field(FxLayout *layout, FxFieldKind kind, const char *name, guint64 offset,
                         gsize size)
{
    FxField field = {kind, name, offset, (guint32)size};
    g_array_append_val(layout->fields, field);
}

static bool has_any_prefix(const char *name, const char *const *prefixes)
{
    while (*prefixes && !g_str_has_prefix(name, *prefixes))
        prefixes++;
    return *prefixes != nullptr;
}

FxRegion *fx_layout_add_region(FxLayout *layout, char *name, guint64 offset, guint64 size)
{
    FxRegion region = {.role = FX_REGION_PROGRAM, .name = name, .offset = offset, .size = size};
    if (has_any_prefix(name, debug_prefixes))
        region.role = FX_REGION_DEBUG;
    else if (has_any_prefix(name, table_prefixes))
        region.role = FX_REGION_TABLE;
    /* GCC ends the name of each LTO section in a number that may be random. */
    if (g_str_has_prefix(name, ".gnu.lto_") && strrchr(name, '.') > name + strlen(".gnu.lto_"))
        *strrchr(name, '.') = '\0';
    g_array_append_val(layout->regions, region);
    return &g_array_index(layout->regions, FxRegion, layout->regions->len - 1);
}

static gint compare_fields(gconstpointer first, gconstpointer second)
{
    const FxField *a = first, *b = second;
    return FX_ORDER(a->offset, b->offset);
}

static gint compare_regions(gconstpointer first, gconstpointer second)
{
    const FxRegion *a = first, *b = second;
    return FX_ORDER(a->offset, b->offset);
}

static void check_fields(FxReader *reader, FxLayout *layout)
{
    g_array_sort(layout->fields, compare_fields);
    for (guint i = 0; i < layout->fields->len; i++) {
        const FxField *field = &g_array_index(layout->fields, FxField, i);
        fx_reader_require(reader, field->offset, field->size, layout->end, field->name);
        if (i > 0 && field[-1].offset + field[-1].size > field->offset)
            fx_reader_reject(reader, "the %s overlaps the %s", field->name, field[-1].name);
    }
}

static void add_gap(FxLayout *layout, guint64 start, guint64 end)
{
    if (start >= end)
        return;
    const char *name = start == layout->start ? "headers" : "tables and padding";
    fx_layout_add_region(layout, g_strdup(name), start, end - start)->role = FX_REGION_TABLE;
}

/* Gives each byte to exactly one region, so that no pass over them misses or repeats any. */
static void tile_regions(FxLayout *layout)
{
    g_autoptr(GArray) found = layout->regions;
    layout->regions = region_array_new();
    g_array_sort(found, compare_regions);
    guint64 covered = layout->start;
    for (guint i = 0; i < found->len; i++) {
        FxRegion *region = &g_array_index(found, FxRegion, i);
        guint64 end = MAX(region->offset + region->size, covered);
        add_gap(layout, covered, region->offset);
        region->offset = MAX(region->offset, covered);
        region->size = end - region->offset;
        covered = end;
        g_array_append_vals(layout->regions, region, 1);
        region->name = nullptr;
    }
    add_gap(layout, covered, layout->end);
}

static void parse(FxReader *reader, FxLayout *layout, bool is_member)
{
    for (FxFormat format = FX_FORMAT_PE; format < G_N_ELEMENTS(formats); format++) {
        if (layout->is_index || (is_member && !formats[format].may_be_member))
            continue;
        if (formats[format].parse(reader, layout)) {
            layout->format = format;
            break;
        }
    }
    if (layout->format == FX_FORMAT_OTHER)
        fx_layout_add_region(layout, g_strdup("contents"), layout->start,
                             layout->end - layout->start)
            ->role = layout->is_index ? FX_REGION_TABLE : FX_REGION_PROGRAM;
    check_fields(reader, layout);
    if (layout->format != FX_FORMAT_ARCHIVE && !reader->fault)
        tile_regions(layout);
}

void fx_layout_parse_member(FxReader *reader, FxLayout *member)
{
    parse(reader, member, true);
}

FxLayout *fx_layout_read(FxReader *reader, GError **error)
{
    g_autoptr(FxLayout) layout = layout_new(0, reader->size);
    parse(reader, layout, false);
    return fx_reader_ok(reader, error) ? g_steal_pointer(&layout) : nullptr;
}

const FxField *fx_layout_find(const FxLayout *layout, FxFieldKind kind)
{
    for (guint i = 0; i < layout->fields->len; i++)
        if (g_array_index(layout->fields, FxField, i).kind == kind)
            return &g_array_index(layout->fields, FxField, i);
    return nullptr;
}

/* Null if the stream is damaged or too long. */
static GString *inflate_bytes(const char *packed, gsize size)
{
    z_stream stream = {.next_in = (Bytef *)packed, .avail_in = (uInt)size};
    g_autoptr(GString) plain = g_string_new(nullptr);
    int status = inflateInit(&stream);
    while (status == Z_OK && plain->len < INFLATED_LIMIT) {
        guint8 chunk[1 << 16];
        stream.next_out = chunk;
        stream.avail_out = sizeof chunk;
        status = inflate(&stream, Z_NO_FLUSH);
        g_string_append_len(plain, (char *)chunk, (gssize)(sizeof chunk - stream.avail_out));
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END ? g_steal_pointer(&plain) : nullptr;
}

GString *fx_layout_read_region(const FxLayout *layout, FxReader *reader, const FxRegion *region)
{
    g_autoptr(GString) bytes = fx_read_bytes(reader, region->offset, region->size);
    if (region->zlib_offset > 0 && region->zlib_offset < bytes->len) {
        GString *plain =
            inflate_bytes(bytes->str + region->zlib_offset, bytes->len - region->zlib_offset);
        if (plain)
            return plain;
    }
    for (guint i = 0; i < layout->fields->len; i++) {
        const FxField *field = &g_array_index(layout->fields, FxField, i);
        guint64 start = MAX(field->offset, region->offset);
        guint64 end = MIN(field->offset + field->size, region->offset + bytes->len);
        if (start < end)
            memset(bytes->str + (start - region->offset), 0, end - start);
    }
    return g_steal_pointer(&bytes);
}

static char *describe_stamp(guint32 stamp)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(stamp);
    g_autofree char *date = g_date_time_format(time, "%F %T");
    return g_strdup_printf("0x%08X (%s UTC)", stamp, date);
}

static char *describe_bytes(const FxField *field, FxReader *reader)
{
    GString *text = g_string_new(nullptr);
    for (guint i = 0; i < MIN(field->size, 32); i++)
        g_string_append_printf(text, "%02x", (guint)fx_read_number(reader, field->offset + i, 1));
    return g_string_free(text, false);
}

char *fx_field_describe(const FxField *field, FxReader *reader)
{
    switch (field->kind) {
    case FX_FIELD_STAMP:
    case FX_FIELD_PDB_STAMP:
        return describe_stamp(fx_read_u32(reader, field->offset));
    case FX_FIELD_CHECKSUM:
    case FX_FIELD_IMAGE_BASE:
        return g_strdup_printf("0x%" G_GINT64_MODIFIER "X",
                               fx_read_number(reader, field->offset, field->size));
    case FX_FIELD_LINKER:
        return g_strdup_printf("%u.%u", (guint)fx_read_number(reader, field->offset, 1),
                               (guint)fx_read_number(reader, field->offset + 1, 1));
    case FX_FIELD_PDB_PATH:
    case FX_FIELD_EXPORT_NAME:
    case FX_FIELD_MEMBER_DATE:
    case FX_FIELD_MEMBER_OWNER:
    case FX_FIELD_MEMBER_MODE:
        return g_strchomp(fx_read_text(reader, field->offset, field->size));
    default:
        return describe_bytes(field, reader);
    }
}
