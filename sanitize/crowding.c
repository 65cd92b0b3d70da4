/* Keeps a function with thousands of checked operations cheap to compile.
 *
 * An inline check costs the compiler twenty times what the bare operator does, and optimisers take
 * quadratic time over the branches. So past an allowance, an operation is one call:
 *
 *     x += y   becomes   x = helper(SITE, x, y)
 *
 * Loops have an allowance of their own, so that long straight code leaves them their speed. Now and
 * then one operation is inline all the same: its branch ends the basic block, in whose length
 * clang's register allocator is quadratic. */
#include "sanitize/crowding.h"

#include <string.h>

enum {
    LIMIT_TESTS = 150,
    INLINE_OUTSIDE_LOOPS = 1000,
    INLINE_IN_LOOPS = 2000,
    CALLS_IN_A_ROW = 250,
    MANY_CALLS = 1000
};

struct FxCrowding {
    bool may_skip_points_to;
    GString *definitions;
    GHashTable *names; /* of the helpers, by type and definition */
    guint inlined[2];  /* in the present function: outside loops, and in them */
    guint limit_tests[2];
    guint calls;
    guint calls_in_a_row;
};

/* gcc's points-to analysis is quadratic in a chain of calls that take each other's results. Before
 * gcc 12, the attribute that turns it off would drop the command's options too; and it could
 * replace an attribute or pragma of the user's. */
static bool may_skip_points_to(const FxTarget *target)
{
    return target->compiler == FX_COMPILER_GCC && target->optimised &&
           fx_target_number(target, "__GNUC__") >= 12 && !strstr(target->text->bytes, "optimize");
}

FxCrowding *fx_crowding_new(const FxTarget *target)
{
    FxCrowding *crowding = g_new0(FxCrowding, 1);
    crowding->may_skip_points_to = may_skip_points_to(target);
    crowding->definitions = g_string_new(nullptr);
    crowding->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return crowding;
}

void fx_crowding_finish(FxCrowding *crowding, GString *output)
{
    g_string_append(output, crowding->definitions->str);
    g_string_free(crowding->definitions, true);
    g_hash_table_unref(crowding->names);
    g_free(crowding);
}

bool fx_crowding_wants_call(const FxCrowding *crowding, bool in_loop)
{
    return crowding->calls_in_a_row < CALLS_IN_A_ROW &&
           crowding->inlined[in_loop] >= (in_loop ? INLINE_IN_LOOPS : INLINE_OUTSIDE_LOOPS);
}

bool fx_crowding_take_limit_test(FxCrowding *crowding, bool in_loop)
{
    return crowding->limit_tests[in_loop]++ < LIMIT_TESTS;
}

void fx_crowding_count_inline(FxCrowding *crowding, bool in_loop)
{
    crowding->inlined[in_loop]++;
    crowding->calls_in_a_row = 0;
}

const char *fx_crowding_helper(FxCrowding *crowding, const char *type, const char *definition)
{
    crowding->calls++;
    crowding->calls_in_a_row++;
    g_autofree char *key = g_strconcat(type, definition, nullptr);
    char *name = g_hash_table_lookup(crowding->names, key);
    if (name)
        return name;
    name = g_strdup_printf("__fx_operate%u", g_hash_table_size(crowding->names));
    g_hash_table_insert(crowding->names, g_steal_pointer(&key), name);
    g_string_append_printf(
        crowding->definitions,
        "static __attribute__((__noinline__, __no_instrument_function__)) %s %s%s\n", type, name,
        definition);
    return name;
}

void fx_crowding_end_function(FxCrowding *crowding, const FxDefinition *function, FxEdits *edits)
{
    if (crowding->calls >= MANY_CALLS && crowding->may_skip_points_to)
        fx_edits_before(edits, FX_LAYER_CHECK, function->name,
                        "__attribute__((__optimize__(\"no-tree-pta\")))");
    crowding->inlined[false] = crowding->inlined[true] = crowding->calls = 0;
    crowding->limit_tests[false] = crowding->limit_tests[true] = 0;
}
