/* The layout of an .fxcov file, shared by the runtime, which writes it, and by its readers.
 * docs/format.md describes it in full.
 *
 *     header | one packed map per unit, each padded to 8 bytes | chunks, up to header.end
 *
 * The header and the chunks are in the writer's byte order; a packed map is always little-endian.
 * The counters of all units are numbered together from 0, in the order of the maps. */
#ifndef FXCOV_FORMAT_H
#define FXCOV_FORMAT_H

#include <stdint.h>

#define FXCOV_MAGIC "FXCOV\r\n\032"
#define FXCOV_MAP_MAGIC "\211FXMAP\r\n"
#define FXCOV_MAGIC_SIZE 8
#define FXCOV_VERSION 1U
#define FXCOV_BYTE_ORDER 0x01020304U
#define FXCOV_ALIGNMENT 8U
#define FXCOV_CONTEXT_SIZE 480

struct fxcov_header {
    char magic[FXCOV_MAGIC_SIZE];
    uint32_t byte_order;
    uint32_t version;
    uint64_t build_id;
    uint64_t unit_count;
    uint64_t first_slab; /* file offset; 0 while there is none */
    uint64_t end;        /* raised once a new chunk is whole; bytes past it mean nothing */
};

/* Opens a packed map, in an object file as in an .fxcov. The zlib stream follows. */
struct fxcov_map_header {
    char magic[FXCOV_MAGIC_SIZE];
    unsigned char version[4];
    unsigned char size[4]; /* of this header and the stream, without padding */
    unsigned char counter_count[4];
    unsigned char unpacked_size[4];
    unsigned char id[8]; /* XXH3-64 of the stream */
};

enum fxcov_chunk_kind {
    FXCOV_PADDING = 1,  /* brings the next slab to a page boundary */
    FXCOV_SLAB = 2,     /* struct fxcov_slab, then a uint64_t per counter */
    FXCOV_BASELINE = 3, /* a uint64_t per counter: a slab's, when its context began */
    FXCOV_CONTEXT = 4,  /* struct fxcov_record: counters, which the slabs hold too */
    FXCOV_VALUES = 5,   /* struct fxcov_record: values, already derived */
    FXCOV_SERIES = 6    /* struct fxcov_series */
};

enum fxcov_chunk_flag {
    FXCOV_SHARED = 1, /* threads or processes shared this slab, so increments may be lost */
    FXCOV_RETIRED = 2 /* the module that mapped this slab has run its destructors */
};

struct fxcov_chunk {
    uint32_t kind;
    uint32_t flags;
    uint64_t size; /* with this header and any padding; a multiple of FXCOV_ALIGNMENT */
};

/* The chunks from here to the next of this kind are one series: the runs that one file gathered.
 * Its id goes with its counts into copies and saved files, so that no run is counted twice. */
struct fxcov_series {
    struct fxcov_chunk chunk;
    uint64_t id;
    uint64_t home; /* in a file's first series: tells the runtime that file from a copy of it */
};

/* The counters of one thread at a time. They only grow, and the sum of the slabs is the total.
 * What they gained over the baseline belongs to `context`. */
struct fxcov_slab {
    struct fxcov_chunk chunk;
    uint64_t next;                    /* file offset of the next slab, or 0 */
    uint64_t baseline;                /* file offset of its FXCOV_BASELINE, or 0 for all zeros */
    char context[FXCOV_CONTEXT_SIZE]; /* ends in NUL; empty for none */
};

/* Sparse counts. The context's name follows, without a NUL, and then pairs of unsigned LEB128
 * numbers: how many zero entries to skip, and the next entry. Records of one name add up.
 * FXCOV_VALUES numbers the values of all units together; with an empty name it adds to the total,
 * and with a name it tells that context's share of the total. */
struct fxcov_record {
    struct fxcov_chunk chunk;
    uint32_t name_size;
    uint32_t pair_count;
};

#endif
