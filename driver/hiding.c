/* Edits the visibility of a library's dynamic symbols. */
#include "driver/hiding.h"

#include "common/patterns.h"
#include "common/replacement.h"
#include "driver/words.h"
#include "repro/layout.h"
#include "repro/patches.h"

#include <elf.h>
#include <stddef.h>

/* Enough to tell the runtimes' names from others. */
static constexpr int NAME_LIMIT = 64;

static const FxRegion *find_section(const FxLayout *layout, const char *name)
{
    FX_ARRAY_FOREACH (const FxRegion, region, layout->regions)
        if (g_str_equal(region->name, name))
            return region;
    return nullptr;
}

static GArray *plan_patches(FxReader *reader, const FxRegion *symbols, const FxRegion *names)
{
    GArray *patches = g_array_new(false, false, sizeof(FxPatch));
    for (guint64 i = 0; i < symbols->size / sizeof(Elf64_Sym); i++) {
        Elf64_Sym symbol;
        guint64 offset = symbols->offset + i * sizeof symbol;
        fx_read(reader, offset, &symbol, sizeof symbol);
        g_autofree char *name = fx_read_text(reader, names->offset + symbol.st_name, NAME_LIMIT);
        FxPatch patch = {offset + offsetof(Elf64_Sym, st_other), 1, {STV_HIDDEN}};
        if (symbol.st_shndx != SHN_UNDEF &&
            fx_matches_any(name,
                           FX_LIST("__fxcov_*", "__fxsan_*", "__*_fxcov_units", "__dso_handle")))
            g_array_append_val(patches, patch);
    }
    return patches;
}

bool fx_hide_runtime_symbols(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return true;
    g_autoptr(FxReader) reader = fx_reader_open(path, error);
    g_autoptr(FxLayout) layout = reader ? fx_layout_read(reader, error) : nullptr;
    if (!layout)
        return false;
    const FxRegion *symbols = find_section(layout, ".dynsym");
    const FxRegion *names = find_section(layout, ".dynstr");
    if (!symbols || !names || fx_read_number(reader, EI_CLASS, 1) != ELFCLASS64)
        return true;
    g_autoptr(GArray) patches = plan_patches(reader, symbols, names);
    g_autoptr(FxReplacement) replacement = fx_replacement_new(path, error);
    if (!replacement)
        return false;
    fx_patches_stream(reader, 0, reader->size, (FxPatch *)(void *)patches->data, patches->len,
                      fx_write_piece, fx_replacement_stream(replacement));
    return fx_reader_ok(reader, error) && fx_replacement_commit(replacement, error);
}
