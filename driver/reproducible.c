/* Where -reproducible enters the plan. */
#include "driver/reproducible.h"

gboolean fx_reproducible_add_compile_flags(G_GNUC_UNUSED const FxUnit *unit,
                                           G_GNUC_UNUSED GPtrArray *flags,
                                           G_GNUC_UNUSED GError **error)
{
    return TRUE;
}

char *fx_reproducible_root(G_GNUC_UNUSED const FxUnit *unit)
{
    return g_get_current_dir();
}

gboolean fx_reproducible_add_link_flags(G_GNUC_UNUSED const FxArguments *arguments,
                                        G_GNUC_UNUSED FxCompiler *compiler,
                                        G_GNUC_UNUSED GPtrArray *flags,
                                        G_GNUC_UNUSED GError **error)
{
    return TRUE;
}

gboolean fx_reproducible_finish_link(G_GNUC_UNUSED const FxArguments *arguments,
                                     G_GNUC_UNUSED FxCompiler *compiler,
                                     G_GNUC_UNUSED GError **error)
{
    return TRUE;
}
