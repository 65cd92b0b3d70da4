/* The places in a unit where a probe could go, and the edits for those that get one. */
#include "instrument/sites.h"

/* The text on each side of a site's range. `@` is the probe as a statement, `$` as an expression,
 * and `+` as a tally. */
typedef struct {
    const char *before;
    const char *after;
} Wording;

static const Wording with_value = {"__extension__({ __auto_type __fxr = ((void)0, ",
                                   "); @ __fxr; })"};
static const Wording without_value = {"(", ", $, (void)0)"};

static const Wording wordings[] = {
    [FX_SITE_STATEMENT] = {nullptr, "@"},
    [FX_SITE_ELSE] = {nullptr, "else { @ }"},
    [FX_SITE_LABELS] = {nullptr, "@"},
    [FX_SITE_JUMPED_TO] = {"if (0) {", "@ }"},
    [FX_SITE_NO_LABEL] = {nullptr, "default: @ break;"},
    [FX_SITE_TEST] = {"($, 1) && (", ")"},
    [FX_SITE_TRUE] = {"(", ") && ($, 1)"},
    [FX_SITE_FALSE] = {"(", ") || ($, 0)"},
    [FX_SITE_TALLY] = {"__extension__({ __fxcov_count " FX_TALLY " = !!(", "); + " FX_TALLY "; })"},
    [FX_SITE_STEP] = {nullptr, ", $"},
    [FX_SITE_OPEN] = {nullptr, "{"},
    [FX_SITE_CLOSE] = {nullptr, "}"},
};

static void free_frame(gpointer frame)
{
    g_string_free(((FxFrame *)frame)->declarations, true);
    g_free(frame);
}

FxSites *fx_sites_new()
{
    FxSites *sites = g_new(FxSites, 1);
    *sites = (FxSites){g_ptr_array_new(), g_ptr_array_new_with_free_func(free_frame), {}};
    return sites;
}

void fx_sites_free(FxSites *sites)
{
    g_ptr_array_unref(sites->sites);
    g_ptr_array_unref(sites->frames);
    fx_arena_clear(&sites->arena);
    g_free(sites);
}

FxFrame *fx_sites_add_frame(FxSites *sites, bool alone)
{
    FxFrame *frame = g_new(FxFrame, 1);
    *frame = (FxFrame){.alone = alone, .declarations = g_string_new(nullptr)};
    g_ptr_array_add(sites->frames, frame);
    return frame;
}

FxSite *fx_sites_add(FxSites *sites, FxSite site)
{
    FxSite *copy = fx_arena_take(&sites->arena, sizeof site);
    *copy = site;
    g_ptr_array_add(sites->sites, copy);
    return copy;
}

static const char *spell(const FxSite *site, const char *wording, FxProbes *probes, GString *text)
{
    g_string_truncate(text, 0);
    for (; *wording; wording++) {
        if (*wording == '@')
            fx_probes_statement(probes, site->counter, site->frame->alone, text);
        else if (*wording == '$')
            fx_probes_expression(probes, site->counter, site->frame->alone, text);
        else if (*wording == '+')
            fx_probes_tally(probes, site->counter, site->hides, text);
        else
            g_string_append_c(text, *wording);
    }
    if (site->opens_frame)
        g_string_append_printf(
            text, "%s%s", site->frame->declarations->str,
            site->frame->alone || site->frame->is_handed_base ? "" : fx_probes_entry(probes));
    return text->str;
}

static void edit_site(const FxSite *site, FxProbes *probes, FxEdits *edits, GString *text)
{
    bool has_result = site->kind == FX_SITE_RESULT || site->kind == FX_SITE_CALL;
    const Wording *wording = !has_result     ? &wordings[site->kind]
                             : site->is_void ? &without_value
                                             : &with_value;
    FxLayer layer = site->kind == FX_SITE_CALL ? FX_LAYER_CALL : FX_LAYER_STATEMENT;
    if (wording->before)
        fx_edits_before(edits, layer, site->range.first, "%s",
                        spell(site, wording->before, probes, text));
    spell(site, wording->after, probes, text);
    if (site->after_pragmas)
        fx_edits_before(edits, layer, site->range.end, "%s", text->str);
    else
        fx_edits_after(edits, layer, site->range.end - 1, "%s", text->str);
}

static bool is_needed(const FxSite *site)
{
    const FxSite *opening = site->kind == FX_SITE_CLOSE ? site->braces : site;
    return site->counter || (opening->opens_frame ? site->frame->uses_base : opening->needed);
}

void fx_sites_settle(FxSites *sites)
{
    for (guint i = 0; i < sites->sites->len; i++) {
        FxSite *site = sites->sites->pdata[i];
        site->frame->uses_base |= site->counter != 0;
        if (site->counter && site->braces)
            site->braces->needed = true;
    }
}

void fx_sites_edit(FxSites *sites, FxProbes *probes, FxEdits *edits)
{
    g_autoptr(GString) text = g_string_new(nullptr);
    for (guint i = 0; i < sites->sites->len; i++)
        if (is_needed(sites->sites->pdata[i]))
            edit_site(sites->sites->pdata[i], probes, edits, text);
}
