/* The mark by which an object tells the link that it was compiled with -reproducible.
 *
 * A symbol would need a header forced into each source, which assembly cannot take, which spoils
 * precompiled headers and dependency files, and which a DLL would export. */
#include "repro/marker.h"

#include "common/replacement.h"
#include "repro/layout.h"
#include "repro/patches.h"

enum {
    MARK_SIZE = sizeof FX_REPRODUCIBLE_MARK - 1
};
G_STATIC_ASSERT(MARK_SIZE % 4 == 0 && MARK_SIZE < 32);

/* Bitcode may not be followed by stray bytes, but readers skip a block of an unknown kind. This is
 * the start of one that holds a blob: see "LLVM Bitcode File Format". */
static const guint32 bitcode_block[] = {
    /* Enter block 127, whose abbreviation IDs have 3 bits. */
    1 | 127 << 2 | 3 << 10,
    /* Its length in words. */
    1 + MARK_SIZE / 4 + 1,
    /* Define an abbreviation of 2 operands, the literal 1 and a blob, and use it. */
    2 | 2 << 3 | 1 << 8 | 1 << 9 | 5 << 18 | 4 << 21 | MARK_SIZE << 24,
};

static void write_word(FILE *marked, guint32 word)
{
    word = GUINT32_TO_LE(word);
    fwrite(&word, sizeof word, 1, marked);
}

bool fx_mark_object(const char *path, GError **error)
{
    g_autoptr(FxReader) reader = fx_reader_open(path, error);
    g_autoptr(FxLayout) layout = reader ? fx_layout_read(reader, error) : nullptr;
    if (!layout)
        return false;
    bool is_bitcode = fx_reader_matches(reader, 0, "BC\xC0\xDE", 4);
    if (!is_bitcode && layout->format != FX_FORMAT_ELF && layout->format != FX_FORMAT_COFF)
        return true;

    /* A copy, since the object may be a hard link into ccache's store. */
    g_autoptr(FxReplacement) replacement = fx_replacement_new(path, error);
    if (!replacement)
        return false;
    FILE *marked = fx_replacement_stream(replacement);
    fx_patches_stream(reader, 0, reader->size, nullptr, 0, fx_write_piece, marked);
    for (gsize i = 0; is_bitcode && i < G_N_ELEMENTS(bitcode_block); i++)
        write_word(marked, bitcode_block[i]);
    fputs(FX_REPRODUCIBLE_MARK, marked);
    write_word(marked, 0); /* ends the text, and a block */
    return fx_reader_ok(reader, error) && fx_replacement_commit(replacement, error);
}
