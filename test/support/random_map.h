/* Seeded random maps, for property tests. */
#pragma once

#include "common/map.h"

enum {
    RANDOM_FILES = 3,  /* named /random/0.c and so on; none exists */
    RANDOM_LINES = 12, /* so few that different maps often share a place */
    RANDOM_COLUMNS = 2,
    RANDOM_COUNTERS = 6 /* at most */
};

/* A consistent map with rows in every table. */
FxMap *random_map(GRand *random);

/* Appends a random decision with this many conditions, in postfix form. */
void random_shape(GRand *random, guint condition_count, GString *shape);

/* A number below `limit`. */
guint32 random_below(GRand *random, gsize limit);
