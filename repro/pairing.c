/* Pairs the parts of two builds by their names. */
#include "repro/pairing.h"

GPtrArray *fx_elements_of(GArray *array)
{
    GPtrArray *elements = g_ptr_array_sized_new(array->len);
    for (gsize i = 0; i < array->len; i++)
        g_ptr_array_add(elements, array->data + i * g_array_get_element_size(array));
    return elements;
}

GArray *fx_pair_by_name(GPtrArray *const lists[2], const char *(*name_of)(gconstpointer))
{
    GArray *pairs = g_array_new(false, false, sizeof(FxPair));
    g_autoptr(GHashTable) waiting =
        g_hash_table_new_full(g_str_hash, g_str_equal, nullptr, (GDestroyNotify)g_queue_free);
    for (guint i = 0; i < lists[0]->len; i++) {
        FxPair pair = {{lists[0]->pdata[i], nullptr}};
        const char *name = name_of(pair.sides[0]);
        if (!g_hash_table_contains(waiting, name))
            g_hash_table_insert(waiting, (gpointer)name, g_queue_new());
        g_queue_push_tail(g_hash_table_lookup(waiting, name), GUINT_TO_POINTER(i));
        g_array_append_val(pairs, pair);
    }
    for (guint i = 0; i < lists[1]->len; i++) {
        FxPair pair = {{nullptr, lists[1]->pdata[i]}};
        GQueue *queue = g_hash_table_lookup(waiting, name_of(pair.sides[1]));
        if (queue && !g_queue_is_empty(queue))
            g_array_index(pairs, FxPair, GPOINTER_TO_UINT(g_queue_pop_head(queue))).sides[1] =
                pair.sides[1];
        else
            g_array_append_val(pairs, pair);
    }
    return pairs;
}
