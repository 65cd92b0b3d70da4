/* The multi-stream file that holds a PDB: numbered streams, each scattered over blocks. */
#pragma once

#include "repro/reader.h"

typedef struct FxMsf FxMsf;

/* Whether a file begins like one. */
bool fx_msf_recognize(FxReader *reader);

/* Reads the directory of streams. Damage is reported through `reader`, which must outlive the
 * result, and gives a file of no streams. */
FxMsf *fx_msf_read(FxReader *reader);
void fx_msf_free(FxMsf *msf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxMsf, fx_msf_free)

/* A stream's contents, to be changed in place. Null if there is no such stream. */
GString *fx_msf_edit(FxMsf *msf, guint index);

/* Where in the file a stream's first block is, or 0. */
guint64 fx_msf_stream_offset(const FxMsf *msf, guint index);

/* Gives `sink` the file with its edits, in one fixed form: streams in order, no free blocks, and
 * zeros for padding. */
void fx_msf_write(FxMsf *msf, FxSink sink, gpointer target);
