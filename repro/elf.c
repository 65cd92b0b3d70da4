/* ELF files, of either class and byte order. They hold no clock, so only their sections and the
 * hashes that follow from them are of interest. */
#include "repro/formats.h"

#include <elf.h>
#include <stddef.h>

typedef struct {
    FxReader *reader;
    FxLayout *layout;
    bool is_64_bit;
    bool is_big_endian;
} Elf;

static guint64 read_number(const Elf *elf, guint64 offset, gsize size)
{
    guint64 number = fx_read_number(elf->reader, offset, size);
    return elf->is_big_endian ? GUINT64_SWAP_LE_BE(number) >> (64 - 8 * size) : number;
}

#define SIZE_OF(elf, type) ((elf)->is_64_bit ? sizeof(Elf64_##type) : sizeof(Elf32_##type))

/* A member of the Elf32_`type` or Elf64_`type` at `offset`. */
#define MEMBER(elf, offset, type, member)                                                          \
    ((elf)->is_64_bit ? read_number(elf, (offset) + offsetof(Elf64_##type, member),                \
                                    sizeof((Elf64_##type){}.member))                               \
                      : read_number(elf, (offset) + offsetof(Elf32_##type, member),                \
                                    sizeof((Elf32_##type){}.member)))

static void add_hash_field(FxLayout *layout, const FxRegion *section)
{
    const guint64 note_header_size = 16;
    if (g_str_equal(section->name, ".note.gnu.build-id") && section->size > note_header_size)
        fx_layout_add_field(layout, FX_FIELD_HASH, "build ID", section->offset + note_header_size,
                            section->size - note_header_size);
    if (g_str_equal(section->name, ".gnu_debuglink") && section->size > 4)
        fx_layout_add_field(layout, FX_FIELD_HASH, "debug link CRC",
                            section->offset + section->size - 4, 4);
}

static void read_section(const Elf *elf, guint64 header, guint64 names)
{
    FxLayout *layout = elf->layout;
    guint64 type = MEMBER(elf, header, Shdr, sh_type);
    guint64 flags = MEMBER(elf, header, Shdr, sh_flags);
    guint64 memory_size = MEMBER(elf, header, Shdr, sh_size);
    guint64 size = type == SHT_NOBITS ? 0 : memory_size;
    guint64 offset = size == 0 ? 0 : MEMBER(elf, header, Shdr, sh_offset);
    if (type == SHT_NULL ||
        !fx_reader_require(elf->reader, offset, size, layout->end - layout->start, "a section"))
        return;

    char *name =
        fx_read_text(elf->reader, names + MEMBER(elf, header, Shdr, sh_name), FX_NAME_LIMIT);
    FxRegion *section = fx_layout_add_region(layout, name, layout->start + offset, size);
    section->address = MEMBER(elf, header, Shdr, sh_addr);
    section->memory_size = flags & SHF_ALLOC ? memory_size : 0;
    section->zlib_offset = flags & SHF_COMPRESSED ? SIZE_OF(elf, Chdr) : 0;
    add_hash_field(layout, section);
}

static void read_sections(const Elf *elf)
{
    guint64 start = elf->layout->start;
    guint64 size = elf->layout->end - start;
    guint64 entry_size = SIZE_OF(elf, Shdr);
    guint64 table = MEMBER(elf, start, Ehdr, e_shoff);
    if (table == 0) {
        fx_layout_add_region(elf->layout, g_strdup("contents"), start, size);
        return;
    }
    fx_reader_require(elf->reader, table, entry_size, size, "the section table");

    /* Numbers too large for the file header are kept in the first section's. */
    guint64 count = MEMBER(elf, start, Ehdr, e_shnum);
    guint64 names_index = MEMBER(elf, start, Ehdr, e_shstrndx);
    if (count == 0)
        count = MIN(MEMBER(elf, start + table, Shdr, sh_size), G_MAXUINT32);
    if (names_index == SHN_XINDEX)
        names_index = MEMBER(elf, start + table, Shdr, sh_link);
    fx_reader_require(elf->reader, table, count * entry_size, size, "the section table");
    if (names_index >= count)
        fx_reader_reject(elf->reader, "the section names are missing");

    guint64 names = start + MEMBER(elf, start + table + names_index * entry_size, Shdr, sh_offset);
    for (guint64 i = 0; i < count && !elf->reader->fault; i++)
        read_section(elf, start + table + i * entry_size, names);
}

bool fx_elf_parse(FxReader *reader, FxLayout *layout)
{
    if (layout->end - layout->start < SELFMAG ||
        !fx_reader_matches(reader, layout->start, ELFMAG, SELFMAG))
        return false;
    fx_reader_require(reader, layout->start, sizeof(Elf32_Ehdr), layout->end, "the ELF header");
    Elf elf = {
        .reader = reader,
        .layout = layout,
        .is_64_bit = fx_read_number(reader, layout->start + EI_CLASS, 1) == ELFCLASS64,
        .is_big_endian = fx_read_number(reader, layout->start + EI_DATA, 1) == ELFDATA2MSB,
    };
    read_sections(&elf);
    return true;
}
