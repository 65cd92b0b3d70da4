/* Zeroed memory for many small objects that are freed together. */
#pragma once

#include <glib.h>

typedef struct {
    GSList *blocks;
    gsize left; /* bytes, in the first block */
} FxArena;

/* Room for one small object, aligned for pointers. An arena starts as all zeros. */
gpointer fx_arena_take(FxArena *arena, gsize size);
void fx_arena_clear(FxArena *arena);
