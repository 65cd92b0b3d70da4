#include "common/error.h"
#include "covreport/formats.h"
gboolean fx_html_write(G_GNUC_UNUSED const FxReport *report, const char *folder, GError **error)
{
    return fx_fail(error, "%s: HTML reports are not available yet", folder);
}
