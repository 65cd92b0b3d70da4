/* A program database: its identity, and its form without the traces of one particular link. */
#pragma once

#include "repro/msf.h"

/* A GUID and an age, as an image's CodeView record holds them. */
enum {
    FX_GUID_SIZE = 16,
    FX_IDENTITY_SIZE = 20,
};

typedef struct {
    FxReader *reader;
    FxMsf *msf;
    guint8 identity[FX_IDENTITY_SIZE]; /* as found in the file */
} FxPdb;

/* Reads a PDB and, in memory, takes out the linker's folder and command line, the folders of the
 * objects, and the random part of temporary objects' names. */
FxPdb *fx_pdb_open(const char *path, GError **error);
void fx_pdb_free(FxPdb *pdb);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxPdb, fx_pdb_free)

/* Changes the identity in memory, and with it the signature, which linkers take from the clock. */
void fx_pdb_set_identity(FxPdb *pdb, const guint8 identity[FX_IDENTITY_SIZE]);
