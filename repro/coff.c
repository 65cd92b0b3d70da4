/* COFF objects in their three forms, and the tables that PE images share with them. */
#include "repro/formats.h"

static constexpr int FILE_HEADER_SIZE = 20;
static constexpr int BIG_HEADER_SIZE = 56;
static constexpr int SECTION_HEADER_SIZE = 40;
static constexpr int RELOCATION_SIZE = 10;

/* An ordinary object has no magic number but its machine type. */
static const guint16 machines[] = {
    0x014C,                 /* x86 */
    0x01C0, 0x01C2, 0x01C4, /* ARM, Thumb, Thumb-2 */
    0x0200,                 /* Itanium */
    0x5032, 0x5064,         /* RISC-V */
    0x8664,                 /* x86-64 */
    0xA641, 0xA64E, 0xAA64, /* ARM64EC, ARM64X, ARM64 */
};

/* The class ID that tells /bigobj from the other "anonymous" objects, such as those of /GL. */
static const guint8 big_object_class[] = {0xC7, 0xA1, 0xBA, 0xD1, 0xEE, 0xBA, 0xA9, 0x4B,
                                          0xAF, 0x20, 0xFA, 0xF6, 0x6A, 0xA4, 0xDC, 0xB8};

FxCoffTables fx_coff_read_header(FxReader *reader, FxLayout *layout, guint64 offset)
{
    fx_reader_require(reader, offset, FILE_HEADER_SIZE, layout->end, "the COFF header");
    fx_layout_add_field(layout, FX_FIELD_STAMP, "COFF header stamp", offset + 4, 4);
    return (FxCoffTables){
        .sections = offset + FILE_HEADER_SIZE + fx_read_u16(reader, offset + 16),
        .section_count = fx_read_u16(reader, offset + 2),
        .symbols = fx_read_u32(reader, offset + 8),
        .symbol_count = fx_read_u32(reader, offset + 12),
        .symbol_size = 18,
    };
}

/* A name of more than 8 bytes is written "/123": its offset in the string table. */
static char *read_section_name(FxReader *reader, guint64 header, guint64 strings)
{
    g_autofree char *name = fx_read_text(reader, header, 8);
    guint64 index = 0;
    if (strings > 0 && name[0] == '/' &&
        g_ascii_string_to_unsigned(name + 1, 10, 0, G_MAXUINT32, &index, nullptr))
        return fx_read_text(reader, strings + index, FX_NAME_LIMIT);
    return g_steal_pointer(&name);
}

static void read_section(FxReader *reader, FxLayout *layout, guint64 header, guint64 strings)
{
    guint32 pointer = fx_read_u32(reader, header + 20);
    guint32 stored_size = fx_read_u32(reader, header + 16);
    guint32 size = pointer == 0 ? 0 : stored_size;
    guint64 offset = layout->start + (size == 0 ? 0 : pointer);
    FxRegion *region =
        fx_layout_add_region(layout, read_section_name(reader, header, strings), offset, size);
    region->address = fx_read_u32(reader, header + 12);
    region->memory_size = MAX(fx_read_u32(reader, header + 8), stored_size);

    g_autofree char *what = g_strconcat("section ", region->name, nullptr);
    fx_reader_require(reader, offset, size, layout->end, what);
    guint64 relocation_count = fx_read_u16(reader, header + 32);
    if (relocation_count > 0)
        fx_reader_require(reader, layout->start + fx_read_u32(reader, header + 24),
                          relocation_count * RELOCATION_SIZE, layout->end, "a relocation table");
}

void fx_coff_read_sections(FxReader *reader, FxLayout *layout, const FxCoffTables *tables)
{
    guint64 symbols = layout->start + tables->symbols;
    guint64 symbols_size = (guint64)tables->symbol_count * tables->symbol_size;
    guint64 strings = tables->symbols > 0 ? symbols + symbols_size : 0;

    fx_reader_require(reader, tables->sections,
                      (guint64)tables->section_count * SECTION_HEADER_SIZE, layout->end,
                      "the section table");
    for (guint64 i = 0; i < tables->section_count && !reader->fault; i++)
        read_section(reader, layout, tables->sections + i * SECTION_HEADER_SIZE, strings);

    if (strings == 0 ||
        !fx_reader_require(reader, symbols, symbols_size + 4, layout->end, "the symbol table"))
        return;
    guint32 strings_size = MAX(fx_read_u32(reader, strings), 4);
    fx_reader_require(reader, strings, strings_size, layout->end, "the string table");
    fx_layout_add_region(layout, g_strdup("symbol table"), symbols, symbols_size + strings_size)
        ->role = FX_REGION_TABLE;
}

/* A short import record, a /bigobj object or one of link-time code generation. */
static void parse_anonymous(FxReader *reader, FxLayout *layout)
{
    guint64 start = layout->start;
    fx_reader_require(reader, start, FILE_HEADER_SIZE, layout->end, "the object header");
    fx_layout_add_field(layout, FX_FIELD_STAMP, "COFF header stamp", start + 8, 4);
    if (fx_reader_matches(reader, start + 12, big_object_class, sizeof big_object_class)) {
        FxCoffTables tables = {
            .sections = start + BIG_HEADER_SIZE,
            .section_count = fx_read_u32(reader, start + 44),
            .symbols = fx_read_u32(reader, start + 48),
            .symbol_count = fx_read_u32(reader, start + 52),
            .symbol_size = 20,
        };
        fx_coff_read_sections(reader, layout, &tables);
        return;
    }
    guint64 body = start + FILE_HEADER_SIZE;
    if (fx_read_u16(reader, start + 4) == 0)
        fx_reader_require(reader, body, fx_read_u32(reader, start + 12), layout->end,
                          "the import's names");
    fx_layout_add_region(layout, g_strdup("contents"), body, layout->end - body);
}

static bool is_known_machine(guint16 machine)
{
    for (gsize i = 0; i < G_N_ELEMENTS(machines); i++)
        if (machines[i] == machine)
            return true;
    return false;
}

bool fx_coff_parse(FxReader *reader, FxLayout *layout)
{
    guint64 start = layout->start;
    if (layout->end - start < 4)
        return false;
    if (fx_reader_matches(reader, start, "\0\0\xFF\xFF", 4)) {
        parse_anonymous(reader, layout);
        return true;
    }
    /* Objects have no optional header, which keeps out text that begins like one: "dP", "2P". */
    if (!is_known_machine(fx_read_u16(reader, start)) ||
        (layout->end - start >= FILE_HEADER_SIZE && fx_read_u16(reader, start + 16) != 0))
        return false;
    FxCoffTables tables = fx_coff_read_header(reader, layout, start);
    fx_coff_read_sections(reader, layout, &tables);
    return true;
}
