/* What the benchmark measures: programs, and rows that compare ways of building them.
 *
 * Commands are run by `sh -ec` in the folder of one build. They see $CC and $CFLAGS, the fetched
 * sources in $SRC, test/data in $DATA, and a large text file in $TEXT. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;
    const char *prepare; /* before the build, untimed; may be null */
    const char *build;
    const char *run; /* must print the same however the program was built */
} Program;

typedef enum {
    RUN_TIME,   /* of cached builds */
    BUILD_TIME, /* of builds from nothing */
} Quantity;

typedef enum {
    PLAIN,
    PEER,
    OURS,
    ROLE_COUNT,
} Role;

typedef struct {
    const char *label;    /* Null if the row has no such role */
    const char *compiler; /* $CC */
    const char *prepare;  /* once before the runs, untimed; may be null */
    const char *run;      /* in place of the program's; may be null */
} Contender;

typedef enum {
    NO_LIMIT,
    TIMES_PLAIN,         /* our time over the plain build's */
    TIMES_PEER,          /* our time over the peer's, by the clock */
    TIMES_PEER_OVERHEAD, /* what we add to the plain time, over what the peer adds */
    TIMES_PEER_CPU,      /* processor time, which is what a parallel make pays */
    TIMES_PEER_MEMORY,
} Basis;

typedef struct {
    Basis basis;
    double at_most;
} Limit;

typedef struct {
    const char *name;
    const char *programs; /* names that spaces separate */
    const char *flags;    /* $CFLAGS */
    Quantity quantity;
    guint rounds;
    Contender contenders[ROLE_COUNT];
    Limit must[2];
    Limit aim;
} Row;

/* A row may lack the plain build, but has both other contenders. */
static inline Role row_first_role(const Row *row)
{
    return row->contenders[PLAIN].label ? PLAIN : PEER;
}

/* Both end with an entry that has no name. */
extern const Program bench_programs[];
extern const Row bench_rows[];
