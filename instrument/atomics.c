/* Stand-ins for gcc's __atomic built-ins. */
#include "instrument/atomics.h"

#include <string.h>

#define UPDATE "__fx_atomic_update"
#define COPY "__fx_atomic_copy"

const char *fx_atomics_stand_in(const char *name)
{
    static const char *const copying[] = {"__atomic_load", "__atomic_store", "__atomic_exchange",
                                          "__atomic_compare_exchange", nullptr};
    if (!g_str_has_prefix(name, "__atomic_"))
        return nullptr;
    if (g_strv_contains(copying, name))
        return COPY;
    return strstr(name, "_fetch") ? UPDATE : nullptr;
}

/* An update has the type of its object, so there is one overload for each. */
char *fx_atomics_declarations()
{
    static const char *const types[] = {
        "char",     "signed char", "unsigned char", "short",     "unsigned short",     "int",
        "unsigned", "long",        "unsigned long", "long long", "unsigned long long",
    };
    static const char *const qualifiers[] = {"volatile", "volatile _Atomic"};
    GString *text =
        g_string_new("_Bool " COPY "(const volatile void *, ...);"
                     "__attribute__((overloadable)) void *" UPDATE "(volatile void *, ...);");
    for (gsize type = 0; type < G_N_ELEMENTS(types); type++)
        for (gsize i = 0; i < G_N_ELEMENTS(qualifiers); i++)
            g_string_append_printf(text,
                                   "__attribute__((overloadable)) %s " UPDATE "(%s %s *, ...);",
                                   types[type], qualifiers[i], types[type]);
    return g_string_free(text, false);
}
