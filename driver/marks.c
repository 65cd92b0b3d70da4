/* Looks for fxcc's symbols in objects and archives. In ELF only the symbols' names are read, so
 * that neither debug information nor a program's own strings cost time or mislead. Other formats
 * (COFF, wasm, LLVM bitcode) keep names as plain text too, and are searched whole.
 *
 * Every link pays for this, so it skims a mapping where repro/layout.h would read and check all. */
#include "driver/marks.h"

#include "common/patterns.h"
#include "driver/words.h"
#include "repro/marker.h"

#include <ar.h>
#include <elf.h>
#include <stddef.h>
#include <string.h>

#define THIN_ARCHIVE_MAGIC "!<thin>\n"
#define MARK_PREFIX "__fx"
static constexpr int MAX_DEPTH = 8;
#define MAX_SCRIPT_SIZE (1U << 22)

typedef struct {
    const char *bytes;
    gsize size;
} Span;

static const struct {
    const char *prefix;
    FxMarks mark;
} symbols[] = {
    {"__fxcov_", FX_NEEDS_COVERAGE},        {"__fxsan_", FX_NEEDS_SANITIZER},
    {"__fxrepro_", FX_NEEDS_REPRODUCIBLE},  {"__fxcc_has_fxcov", FX_HAS_COVERAGE},
    {"__fxcc_has_fxsan", FX_HAS_SANITIZER},
};

static FxMarks marks_of_file(const char *path, guint depth);

/* The part of `span` that is asked for, or as much of it as there is. */
static Span slice(Span span, guint64 offset, guint64 size)
{
    gsize start = (gsize)MIN(offset, span.size);
    return (Span){span.bytes + start, (gsize)MIN(size, span.size - start)};
}

static bool starts_with(Span span, const char *text)
{
    return span.size >= strlen(text) && memcmp(span.bytes, text, strlen(text)) == 0;
}

static FxMarks marks_of_names(Span names)
{
    FxMarks marks = 0;
    for (const char *at;
         (at = memmem(names.bytes, names.size, MARK_PREFIX, strlen(MARK_PREFIX)));) {
        names = slice(names, (guint64)(at - names.bytes), G_MAXUINT64);
        for (gsize i = 0; i < G_N_ELEMENTS(symbols); i++)
            marks |= starts_with(names, symbols[i].prefix) ? symbols[i].mark : 0;
        names = slice(names, 1, G_MAXUINT64);
    }
    return marks;
}

/* A number in the byte order of the ELF file; 0 if it lies past the end. */
static guint64 elf_number(Span file, guint64 offset, gsize size)
{
    Span field = slice(file, offset, size);
    bool big_endian = file.bytes[EI_DATA] == ELFDATA2MSB;
    guint64 number = 0;
    for (gsize i = 0; field.size == size && i < size; i++)
        number = number << 8 | (guint8)field.bytes[big_endian ? i : size - 1 - i];
    return number;
}

#define FIELD_OF(type, file, base, field)                                                          \
    elf_number(file, (base) + offsetof(type, field), sizeof(((type *)nullptr)->field))
#define ELF_FIELD(file, base, type, field)                                                         \
    ((file).bytes[EI_CLASS] == ELFCLASS64 ? FIELD_OF(Elf64_##type, file, base, field)              \
                                          : FIELD_OF(Elf32_##type, file, base, field))

static Span elf_section(Span file, guint64 header)
{
    return slice(file, ELF_FIELD(file, header, Shdr, sh_offset),
                 ELF_FIELD(file, header, Shdr, sh_size));
}

static FxMarks marks_of_elf(Span file)
{
    if (file.size < sizeof(Elf32_Ehdr) || ELF_FIELD(file, 0, Ehdr, e_type) != ET_REL)
        return 0;
    guint64 first = ELF_FIELD(file, 0, Ehdr, e_shoff);
    guint64 step = ELF_FIELD(file, 0, Ehdr, e_shentsize);
    guint64 count = ELF_FIELD(file, 0, Ehdr, e_shnum);
    guint64 names_index = ELF_FIELD(file, 0, Ehdr, e_shstrndx);
    /* Numbers too large for the file's header are in the first section's. */
    count = count != 0 ? count : ELF_FIELD(file, first, Shdr, sh_size);
    names_index = names_index != SHN_XINDEX ? names_index : ELF_FIELD(file, first, Shdr, sh_link);
    Span names = elf_section(file, first + names_index * step);
    FxMarks marks = marks_of_names(slice(file, file.size - FX_MARK_TRAILER_SIZE, G_MAXUINT64));
    for (guint64 i = 0; step != 0 && i < MIN(count, file.size / step); i++) {
        guint64 header = first + i * step;
        Span name = slice(names, ELF_FIELD(file, header, Shdr, sh_name), G_MAXUINT64);
        if (ELF_FIELD(file, header, Shdr, sh_type) == SHT_STRTAB ||
            starts_with(name, ".gnu.lto_.symtab"))
            marks |= marks_of_names(elf_section(file, header));
    }
    return marks;
}

static FxMarks marks_of_object(Span file)
{
    if (starts_with(file, ELFMAG))
        return marks_of_elf(file);
    return starts_with(file, "MZ") ? 0 : marks_of_names(file);
}

static guint64 decimal(const char *digits, gsize width)
{
    g_autofree char *text = g_strndup(digits, width);
    return g_ascii_strtoull(text, nullptr, 10);
}

/* A thin archive's member is a file, named in the table of long names and relative to the archive.
 */
static FxMarks marks_of_thin_member(const char *archive, Span long_names, const char *name_field,
                                    guint depth)
{
    Span name = slice(long_names, decimal(name_field + 1, sizeof(struct ar_hdr){}.ar_name - 1),
                      G_MAXUINT64);
    const char *end = memmem(name.bytes, name.size, "/\n", 2);
    g_autofree char *relative = g_strndup(name.bytes, end ? (gsize)(end - name.bytes) : 0);
    g_autofree char *folder = g_path_get_dirname(archive);
    g_autofree char *path = g_path_is_absolute(relative)
                                ? g_strdup(relative)
                                : g_build_filename(folder, relative, nullptr);
    return marks_of_file(path, depth + 1);
}

static FxMarks marks_of_archive(const char *path, Span file, guint depth)
{
    bool thin = starts_with(file, THIN_ARCHIVE_MAGIC);
    Span long_names = slice(file, 0, 0);
    FxMarks marks = 0;
    for (guint64 at = SARMAG; at + sizeof(struct ar_hdr) <= file.size;) {
        const struct ar_hdr *header = (const struct ar_hdr *)(file.bytes + at);
        at += sizeof *header;
        Span member = slice(file, at, decimal(header->ar_size, sizeof header->ar_size));
        bool is_table = header->ar_name[0] == '/' && !g_ascii_isdigit(header->ar_name[1]);
        if (is_table && header->ar_name[1] == '/')
            long_names = member;
        else if (!is_table)
            marks |= thin ? marks_of_thin_member(path, long_names, header->ar_name, depth)
                          : marks_of_object(member);
        if (is_table || !thin)
            at += member.size + member.size % 2;
    }
    return marks;
}

/* Of a linker script, only the objects and archives that it names by path are followed. */
static FxMarks marks_of_script(Span file, guint depth)
{
    g_autofree char *text = g_strndup(file.bytes, file.size);
    g_auto(GStrv) words = g_strsplit_set(text, " \t\r\n(),\"", -1);
    FxMarks marks = 0;
    for (guint i = 0; words[i]; i++)
        if (fx_matches_any(words[i], FX_LIST("*.[oa]")) && !g_str_has_prefix(words[i], "/usr/lib/"))
            marks |= marks_of_file(words[i], depth + 1);
    return marks;
}

static FxMarks marks_of_file(const char *path, guint depth)
{
    if (depth > MAX_DEPTH || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return 0;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(path, false, nullptr);
    if (!mapped || g_mapped_file_get_length(mapped) == 0)
        return 0;
    Span file = {g_mapped_file_get_contents(mapped), g_mapped_file_get_length(mapped)};
    if (starts_with(file, ARMAG) || starts_with(file, THIN_ARCHIVE_MAGIC))
        return marks_of_archive(path, file, depth);
    if (file.size <= MAX_SCRIPT_SIZE && !memchr(file.bytes, '\0', file.size))
        return marks_of_script(file, depth);
    return marks_of_object(file);
}

FxMarks fx_marks_of_file(const char *path)
{
    return marks_of_file(path, 0);
}
