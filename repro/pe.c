/* PE32 and PE32+ images: the headers, and each data directory that holds a time or an identity.
 * The offsets are those of Microsoft's "PE Format". */
#include "repro/formats.h"

enum {
    DIRECTORY_EXPORT = 0,
    DIRECTORY_RESOURCE = 2,
    DIRECTORY_CERTIFICATE = 4,
    DIRECTORY_DEBUG = 6,
    DIRECTORY_LOAD_CONFIG = 10,
    DIRECTORY_BOUND_IMPORT = 11,
    DIRECTORY_CLR = 14,
};

enum {
    DEBUG_ENTRY_SIZE = 28,
    DEBUG_CODEVIEW = 2,
    DEBUG_REPRO = 16,
    DEBUG_EMBEDDED_PDB = 17,
    DEBUG_PDB_CHECKSUM = 19,
    PORTABLE_PDB_VERSION = 0x504D,
};

enum {
    DOS_HEADER_SIZE = 64,
    MAGIC_PE32 = 0x10B,
    MAGIC_PE32_PLUS = 0x20B,
    FILE_IS_DLL = 0x2000,
    CLR_HAS_STRONG_NAME = 8,
    RESOURCE_TABLE_SIZE = 16,
    RESOURCE_ENTRY_SIZE = 8,
    RESOURCE_TYPE_VERSION = 16,
    VERSION_INFO_OFFSET = 40, /* of VS_FIXEDFILEINFO in a version resource */
    VERSION_INFO_SIZE = 52,
};
#define RESOURCE_IS_TABLE 0x80000000U

typedef struct {
    FxReader *reader;
    FxLayout *layout;
    guint section_count;
    guint64 directories;
    guint32 directory_count;
} Image;

/* A data directory's entry. */
typedef struct {
    guint32 address;
    guint32 size;
} Directory;

static Directory read_directory(const Image *image, guint64 index)
{
    if (index >= image->directory_count)
        return (Directory){0, 0};
    guint64 entry = image->directories + index * 8;
    return (Directory){fx_read_u32(image->reader, entry), fx_read_u32(image->reader, entry + 4)};
}

/* The file offset of the `size` bytes at a relative address, or 0 if no section stores them. */
static guint64 find_offset(const Image *image, guint64 address, guint64 size)
{
    for (guint i = 0; i < image->section_count; i++) {
        const FxRegion *section = &g_array_index(image->layout->regions, FxRegion, i);
        if (address >= section->address && address - section->address + size <= section->size)
            return section->offset + (address - section->address);
    }
    return 0;
}

/* The same, but an image without those bytes is malformed. */
static guint64 locate(const Image *image, guint64 address, guint64 size, const char *what)
{
    guint64 offset = find_offset(image, address, size);
    if (offset == 0)
        fx_reader_reject(image->reader, "%s lies outside every section", what);
    return offset;
}

static void add_text_field(const Image *image, FxFieldKind kind, const char *name, guint64 offset,
                           gsize limit)
{
    g_autofree char *text = fx_read_text(image->reader, offset, MIN(limit, FX_NAME_LIMIT));
    if (text[0] != '\0')
        fx_layout_add_field(image->layout, kind, name, offset, strlen(text));
}

static void read_exports(const Image *image, Directory directory)
{
    guint64 table = locate(image, directory.address, 40, "the export directory");
    fx_layout_add_field(image->layout, FX_FIELD_STAMP, "export directory stamp", table + 4, 4);
    guint64 name = find_offset(image, fx_read_u32(image->reader, table + 12), 1);
    if (name > 0)
        add_text_field(image, FX_FIELD_EXPORT_NAME, "exported DLL name", name, FX_NAME_LIMIT);
}

/* A resource table that waits to be read. */
typedef struct {
    guint32 position; /* from the start of the resource directory */
    bool holds_versions;
} ResourceTable;

static void read_version(const Image *image, guint64 entry_address)
{
    guint64 entry = locate(image, entry_address, 16, "a version resource");
    guint64 address = (guint64)fx_read_u32(image->reader, entry) + VERSION_INFO_OFFSET;
    guint64 info = find_offset(image, address, VERSION_INFO_SIZE);
    if (info > 0 && fx_read_u32(image->reader, info) == 0xFEEF04BD)
        fx_layout_add_field(image->layout, FX_FIELD_VERSION_DATE, "version resource date",
                            info + 44, 8);
}

/* Adds one table's stamp, and queues the tables below it. Returns its size in bytes. */
static guint64 read_resource_table(const Image *image, guint64 root, ResourceTable table,
                                   GArray *queue)
{
    FxReader *reader = image->reader;
    guint64 offset = locate(image, root + table.position, RESOURCE_TABLE_SIZE, "a resource table");
    guint64 count = (guint64)fx_read_u16(reader, offset + 12) + fx_read_u16(reader, offset + 14);
    guint64 size = RESOURCE_TABLE_SIZE + count * RESOURCE_ENTRY_SIZE;
    locate(image, root + table.position, size, "a resource table");
    fx_layout_add_field(image->layout, FX_FIELD_STAMP, "resource table stamp", offset + 4, 4);

    for (guint64 i = 0; i < count && !reader->fault; i++) {
        guint64 entry = offset + RESOURCE_TABLE_SIZE + i * RESOURCE_ENTRY_SIZE;
        guint32 target = fx_read_u32(reader, entry + 4);
        ResourceTable child = {target & ~RESOURCE_IS_TABLE, table.holds_versions};
        if (table.position == 0)
            child.holds_versions = fx_read_u32(reader, entry) == RESOURCE_TYPE_VERSION;
        if (target & RESOURCE_IS_TABLE)
            g_array_append_val(queue, child);
        else if (child.holds_versions)
            read_version(image, root + child.position);
    }
    return size;
}

static void read_resources(const Image *image, Directory directory)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(nullptr, nullptr);
    g_autoptr(GArray) queue = g_array_new(false, true, sizeof(ResourceTable));
    g_array_set_size(queue, 1);
    guint64 total_size = 0;
    for (guint i = 0; i < queue->len && !image->reader->fault; i++) {
        ResourceTable table = g_array_index(queue, ResourceTable, i);
        if (!g_hash_table_add(seen, GUINT_TO_POINTER(table.position)))
            fx_reader_reject(image->reader, "the resource tables form a cycle");
        total_size += read_resource_table(image, directory.address, table, queue);
        if (total_size > image->layout->end)
            fx_reader_reject(image->reader, "the resource tables overlap");
    }
}

/* "RSDS", a GUID, an age and the PDB's path. */
static void read_codeview(const Image *image, guint64 record, guint32 size)
{
    if (!fx_reader_matches(image->reader, record, "RSDS", 4))
        return;
    if (size < 24) {
        fx_reader_reject(image->reader, "the CodeView record is too short");
        return;
    }
    fx_layout_add_field(image->layout, FX_FIELD_IDENTITY, "CodeView GUID", record + 4, 20);
    add_text_field(image, FX_FIELD_PDB_PATH, "PDB path", record + 24, size - 24);
}

static void read_debug_entry(const Image *image, guint64 entry)
{
    FxReader *reader = image->reader;
    guint32 type = fx_read_u32(reader, entry + 12);
    guint32 size = fx_read_u32(reader, entry + 16);
    guint32 data = fx_read_u32(reader, entry + 24);
    if (data == 0)
        size = 0;
    if (size > 0 && !fx_reader_require(reader, data, size, image->layout->end, "a debug record"))
        return;
    if (type == DEBUG_REPRO) {
        image->layout->image.has_hashed_stamps = true;
        if (size > 0)
            fx_layout_add_field(image->layout, FX_FIELD_HASH, "REPRO hash", data, size);
    }

    /* In these entries of .NET the stamp is part of a portable PDB's identity, or must be 0. */
    if (type == DEBUG_EMBEDDED_PDB || type == DEBUG_PDB_CHECKSUM ||
        (type == DEBUG_REPRO && image->layout->image.is_managed) ||
        (type == DEBUG_CODEVIEW && fx_read_u16(reader, entry + 10) == PORTABLE_PDB_VERSION))
        return;
    fx_layout_add_field(image->layout, FX_FIELD_STAMP, "debug directory stamp", entry + 4, 4);
    if (type == DEBUG_CODEVIEW && size > 0)
        read_codeview(image, data, size);
}

static void read_debug(const Image *image, Directory directory)
{
    guint64 table = locate(image, directory.address, directory.size, "the debug directory");
    for (guint64 i = 0; i < directory.size / DEBUG_ENTRY_SIZE && !image->reader->fault; i++)
        read_debug_entry(image, table + i * DEBUG_ENTRY_SIZE);
}

static void read_load_config(const Image *image, Directory directory)
{
    guint64 config = locate(image, directory.address, 8, "the load configuration");
    fx_layout_add_field(image->layout, FX_FIELD_STAMP, "load configuration stamp", config + 4, 4);
}

/* This directory lies in the headers, where an address is an offset. */
static void read_bound_imports(const Image *image, Directory directory)
{
    guint64 offset = find_offset(image, directory.address, directory.size);
    fx_layout_add_field(image->layout, FX_FIELD_BINDING, "bound import table",
                        offset > 0 ? offset : directory.address, directory.size);
}

static void read_clr_header(const Image *image, Directory directory)
{
    guint64 header = locate(image, directory.address, 20, "the .NET header");
    image->layout->image.is_managed = true;
    image->layout->image.has_strong_name =
        (fx_read_u32(image->reader, header + 16) & CLR_HAS_STRONG_NAME) != 0;
}

/* The one directory whose address is a file offset. */
static void read_certificates(const Image *image, Directory directory)
{
    FxLayout *layout = image->layout;
    fx_reader_require(image->reader, directory.address, directory.size, layout->end,
                      "the signature");
    layout->image.signature_offset = directory.address;
    fx_layout_add_region(layout, g_strdup("certificate table"), directory.address, directory.size)
        ->role = FX_REGION_SIGNATURE;
}

/* The debug directory is read after the .NET header, on which it depends. */
static const struct {
    guint index;
    void (*read)(const Image *, Directory);
} directory_readers[] = {
    {DIRECTORY_EXPORT, read_exports},           {DIRECTORY_RESOURCE, read_resources},
    {DIRECTORY_CLR, read_clr_header},           {DIRECTORY_DEBUG, read_debug},
    {DIRECTORY_LOAD_CONFIG, read_load_config},  {DIRECTORY_BOUND_IMPORT, read_bound_imports},
    {DIRECTORY_CERTIFICATE, read_certificates},
};

/* MSVC's linker lists the tools that made each object between the DOS stub and the PE header. */
static void read_rich_header(const Image *image, guint64 pe_header)
{
    const guint64 start = 0x80;
    for (guint64 offset = start; offset + 8 <= MIN(pe_header, 4096); offset += 4) {
        if (fx_reader_matches(image->reader, offset, "Rich", 4)) {
            fx_layout_add_field(image->layout, FX_FIELD_RICH_HEADER, "Rich header", start,
                                offset + 8 - start);
            return;
        }
    }
}

static void read_optional_header(Image *image, guint64 header, guint64 end)
{
    FxReader *reader = image->reader;
    FxLayout *layout = image->layout;
    fx_reader_require(reader, header, end - header, layout->end, "the optional header");
    guint16 magic = fx_read_u16(reader, header);
    if (magic != MAGIC_PE32 && magic != MAGIC_PE32_PLUS)
        fx_reader_reject(reader, "the optional header is neither PE32 nor PE32+");
    bool is_64_bit = magic == MAGIC_PE32_PLUS;
    gsize base_size = is_64_bit ? 8 : 4;
    guint64 base = header + 32 - base_size;

    image->directories = header + (is_64_bit ? 112 : 96);
    image->directory_count = MIN(fx_read_u32(reader, image->directories - 4), 16);
    if (image->directories + (guint64)image->directory_count * 8 > end)
        fx_reader_reject(reader, "the optional header is too short for its data directories");

    layout->image.is_64_bit = is_64_bit;
    layout->image.base = fx_read_number(reader, base, base_size);
    layout->image.is_from_gnu_ld = fx_read_number(reader, header + 2, 1) == 2;
    fx_layout_add_field(layout, FX_FIELD_LINKER, "linker version", header + 2, 2);
    fx_layout_add_field(layout, FX_FIELD_IMAGE_BASE, "image base", base, base_size);
    fx_layout_add_field(layout, FX_FIELD_CHECKSUM, "checksum", header + 64, 4);
    if (image->directory_count > DIRECTORY_CERTIFICATE)
        fx_layout_add_field(layout, FX_FIELD_SIGNATURE, "certificate table entry",
                            image->directories + (guint64)DIRECTORY_CERTIFICATE * 8, 8);
}

/* Installers keep their payload after the last section. */
static void add_overlay(FxLayout *layout)
{
    guint64 start = 0;
    guint64 end = layout->image.signature_offset > 0 ? layout->image.signature_offset : layout->end;
    for (guint i = 0; i < layout->regions->len; i++) {
        const FxRegion *region = &g_array_index(layout->regions, FxRegion, i);
        if (region->role != FX_REGION_SIGNATURE)
            start = MAX(start, region->offset + region->size);
    }
    /* Fewer than 8 bytes are the padding before a signature. */
    if (start > 0 && start + 8 <= end)
        fx_layout_add_region(layout, g_strdup("overlay"), start, end - start);
}

bool fx_pe_parse(FxReader *reader, FxLayout *layout)
{
    if (!fx_reader_matches(reader, 0, "MZ", 2))
        return false;
    fx_reader_require(reader, 0, DOS_HEADER_SIZE, layout->end, "the DOS header");
    guint64 header = fx_read_u32(reader, 0x3C);
    fx_reader_require(reader, header, 4, layout->end, "the PE header");
    if (!fx_reader_matches(reader, header, "PE\0\0", 4))
        fx_reader_reject(reader, "no PE header follows the DOS header");

    FxCoffTables tables = fx_coff_read_header(reader, layout, header + 4);
    Image image = {.reader = reader, .layout = layout, .section_count = tables.section_count};
    layout->image.is_dll = (fx_read_u16(reader, header + 22) & FILE_IS_DLL) != 0;
    read_rich_header(&image, header);
    read_optional_header(&image, header + 24, tables.sections);
    fx_coff_read_sections(reader, layout, &tables);
    for (gsize i = 0; i < G_N_ELEMENTS(directory_readers) && !reader->fault; i++) {
        Directory directory = read_directory(&image, directory_readers[i].index);
        if (directory.address > 0 && directory.size > 0)
            directory_readers[i].read(&image, directory);
    }
    add_overlay(layout);
    return true;
}
