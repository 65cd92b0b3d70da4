/* Edits the visibility of a library's dynamic symbols. */
#include "driver/hiding.h"

#include "driver/words.h"

#include <elf.h>
#include <string.h>

typedef struct {
    char *bytes;
    gsize size;
} Image;

/* Copies out entry `index` of the table at `offset`, and returns where it was, or NULL. */
static char *read_entry(Image image, guint64 offset, guint64 index, void *entry, gsize entry_size)
{
    if (offset > image.size || index >= (image.size - offset) / entry_size)
        return NULL;
    char *place = image.bytes + offset + index * entry_size;
    memcpy(entry, place, entry_size);
    return place;
}

static void hide_in_table(Image image, const Elf64_Shdr *symbols, const Elf64_Shdr *names)
{
    for (guint64 i = 0; i < symbols->sh_size / sizeof(Elf64_Sym); i++) {
        Elf64_Sym symbol;
        char first;
        char *place = read_entry(image, symbols->sh_offset, i, &symbol, sizeof symbol);
        if (!place)
            return;
        const char *name = read_entry(image, names->sh_offset, symbol.st_name, &first, 1);
        if (name && symbol.st_shndx != SHN_UNDEF &&
            fx_matches_any(name,
                           FX_LIST("__fxcov_*", "__fxsan_*", "__*_fxcov_units", "__dso_handle")))
            place[offsetof(Elf64_Sym, st_other)] = STV_HIDDEN;
    }
}

gboolean fx_hide_runtime_symbols(const char *path, GError **error)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return TRUE;
    if (!g_file_get_contents(path, &bytes, &size, error))
        return FALSE;
    Image image = {bytes, size};
    Elf64_Ehdr header;
    if (!read_entry(image, 0, 0, &header, sizeof header) ||
        memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64)
        return TRUE;
    for (guint i = 0; i < header.e_shnum; i++) {
        Elf64_Shdr symbols, names;
        if (read_entry(image, header.e_shoff, i, &symbols, sizeof symbols) &&
            symbols.sh_type == SHT_DYNSYM &&
            read_entry(image, header.e_shoff, symbols.sh_link, &names, sizeof names))
            hide_in_table(image, &symbols, &names);
    }
    return g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_CONSISTENT, 0777,
                                    error);
}
