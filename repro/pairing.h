/* Pairs the parts of two builds by their names. */
#pragma once

#include <glib.h>

/* Something of one name in each build, or null where a build lacks it. */
typedef struct {
    gconstpointer sides[2];
} FxPair;

/* Pairs the nth item of each name in one list with the nth in the other. Returns FxPair, in the
 * first list's order and then the second's. */
GArray *fx_pair_by_name(GPtrArray *const lists[2], const char *(*name_of)(gconstpointer));

/* A pointer to each element of an array. */
GPtrArray *fx_elements_of(GArray *array);
