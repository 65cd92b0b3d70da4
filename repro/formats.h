/* Between layout.c and the parser of each format.
 *
 * A parser returns whether the bytes from `layout->start` to `layout->end` are of its format. If
 * so it fills in the layout, and reports damage through the reader. */
#pragma once

#include "repro/layout.h"

bool fx_pe_parse(FxReader *reader, FxLayout *layout);
bool fx_coff_parse(FxReader *reader, FxLayout *layout);
bool fx_archive_parse(FxReader *reader, FxLayout *layout);
bool fx_elf_parse(FxReader *reader, FxLayout *layout);
bool fx_pdb_parse(FxReader *reader, FxLayout *layout);

/* Adds an empty member to an archive's layout, and takes `name`. */
FxLayout *fx_layout_add_member(FxLayout *archive, char *name, guint64 start, guint64 end);

/* Parses a member's contents, once its header's fields are added. */
void fx_layout_parse_member(FxReader *reader, FxLayout *member);

/* Adds a field. `name` is a constant. */
void fx_layout_add_field(FxLayout *layout, FxFieldKind kind, const char *name, guint64 offset,
                         gsize size);

/* Adds a section, whose role follows from its name, and takes `name`. The result is valid until
 * the next region is added. */
FxRegion *fx_layout_add_region(FxLayout *layout, char *name, guint64 offset, guint64 size);

/* Where a COFF file header, of an object or an image, says that its tables are. */
typedef struct {
    guint64 sections;
    guint32 section_count;
    guint32 symbols; /* from the start of the layout; 0 for none */
    guint32 symbol_count;
    guint32 symbol_size;
} FxCoffTables;

/* Reads the 20-byte file header at `offset`, and adds its stamp. */
FxCoffTables fx_coff_read_header(FxReader *reader, FxLayout *layout, guint64 offset);

/* Adds a region for each section, in the table's order, and then one for the symbols. */
void fx_coff_read_sections(FxReader *reader, FxLayout *layout, const FxCoffTables *tables);

/* The longest name of a section, member or PDB that is read. The rest is ignored. */
#define FX_NAME_LIMIT 4096
