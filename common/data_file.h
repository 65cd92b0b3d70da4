/* One .fxcov file, checked and indexed. Running programs may still be counting in its slabs. */
#pragma once

#include "common/fxcov_format.h"
#include "common/map.h"
#include "common/pairs.h"

typedef struct {
    FxMapLabel label;
    const guint8 *packed;
} FxPackedMap;

/* Read the entries of both arrays with fx_data_file_load(). */
typedef struct {
    const guint64 *counters;
    const guint64 *baseline; /* Null for all zeros */
} FxSlab;

typedef enum {
    FX_SHARE_SLAB,     /* what `slab` has gained over its baseline */
    FX_SHARE_COUNTERS, /* `pairs` of counters */
    FX_SHARE_VALUES    /* `pairs` of values, already derived */
} FxShareKind;

/* Counts that belong to a context; or, as values with an empty name, to the total. */
typedef struct {
    char *context;
    FxShareKind kind;
    FxSlab slab;
    FxPairReader pairs;
} FxShare;

/* The counts of the runs that one file gathered: see struct fxcov_series. */
typedef struct {
    guint64 id;
    GArray *slabs;  /* FxSlab */
    GArray *shares; /* FxShare, sorted by context */
} FxSeries;

typedef struct {
    GBytes *bytes;
    bool swapped; /* written in the other byte order */
    bool shared;  /* increments may have been lost */
    bool saved;   /* written by a merge, not by a program */
    guint64 counter_count;
    guint64 value_limit; /* one past the highest value that a share names */
    GArray *maps;        /* FxPackedMap */
    GArray *series;      /* FxSeries */
} FxDataFile;

/* Maps the file into memory. Until it is freed, running programs can count but cannot change its
 * structure. An error tells the cause, and leaves naming the file to the caller. */
FxDataFile *fx_data_file_open(const char *path, GError **error);

/* The same for bytes in memory, which must be aligned to FXCOV_ALIGNMENT. Counts that no series
 * chunk precedes get the series `default_id`. */
FxDataFile *fx_data_file_parse(GBytes *bytes, guint64 default_id, GError **error);

void fx_data_file_free(FxDataFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FxDataFile, fx_data_file_free)

/* Reads a counter afresh, and in this machine's byte order. */
static inline guint64 fx_data_file_load(const FxDataFile *file, const guint64 *counter)
{
    guint64 number = *(const volatile guint64 *)counter;
    return file->swapped ? GUINT64_SWAP_LE_BE(number) : number;
}

/* The room that `size` bytes take in a file. */
static inline guint64 fx_data_file_padded(guint64 size)
{
    return (size + FXCOV_ALIGNMENT - 1) / FXCOV_ALIGNMENT * FXCOV_ALIGNMENT;
}
