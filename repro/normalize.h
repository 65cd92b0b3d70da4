/* Rewrites the fields of a PE image, COFF object or archive that depend on when it was made. */
#pragma once

#include "repro/layout.h"
#include "repro/stamp.h"

typedef struct {
    FxFormat format;
    bool changed;   /* the file or its PDB */
    bool has_stamp; /* an image or an object */
    guint32 stamp;
    char *pdb;  /* the PDB that was kept paired, or null */
    char *note; /* what was left as it is and why, or null */
} FxNormalized;

void fx_normalized_clear(FxNormalized *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FxNormalized, fx_normalized_clear)

/* Normalises the file at `path`, and with an image its PDB: `pdb_path`, or if that is null the one
 * of the recorded name in the image's folder. Doing so again changes nothing. Each file is replaced
 * in one step or not at all, and is not touched if it is right already. A signed file is refused.
 */
bool fx_normalize(const char *path, const char *pdb_path, FxStamp stamp, FxNormalized *result,
                  GError **error);

/* Whether the header stamp of an image or object is the one that its contents give. */
bool fx_has_content_stamp(FxReader *reader, const FxLayout *layout);

/* The checksum that an image should have. */
guint32 fx_image_checksum(FxReader *reader, const FxLayout *layout);

/* What normalising writes in a field of an archive member's header. */
char *fx_member_field_text(const FxLayout *member, FxFieldKind kind, FxStamp stamp);
