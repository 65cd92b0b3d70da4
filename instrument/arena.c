/* Zeroed memory for many small objects that are freed together. */
#include "instrument/arena.h"

enum {
    BLOCK_SIZE = 1 << 16
};

gpointer fx_arena_take(FxArena *arena, gsize size)
{
    size = (size + sizeof(gpointer) - 1) / sizeof(gpointer) * sizeof(gpointer);
    if (size > arena->left) {
        arena->blocks = g_slist_prepend(arena->blocks, g_malloc0(BLOCK_SIZE));
        arena->left = BLOCK_SIZE;
    }
    arena->left -= size;
    return (char *)arena->blocks->data + arena->left;
}

void fx_arena_clear(FxArena *arena)
{
    g_slist_free_full(arena->blocks, g_free);
    *arena = (FxArena){};
}
