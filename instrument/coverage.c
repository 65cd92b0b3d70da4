/* The coverage pass: statements, effects, flow graph, placement, edits. */
#include "instrument/coverage.h"

#include "instrument/callgraph.h"
#include "instrument/effects.h"
#include "instrument/handover.h"
#include "instrument/mcdc.h"
#include "instrument/walk.h"

/* Compilers merge and drop calls to `const` and `pure` functions, each in its own way. With probes
 * in them the functions are neither, so the user's declarations lose those attributes. */
static void drop_purity(const FxSyntax *syntax, FxEdits *edits)
{
    static const char *const attributes[] = {"const", "pure", NULL};
    const FxText *text = syntax->text;
    for (guint i = 0; i < syntax->attributes->len; i++) {
        guint32 name = g_array_index(syntax->attributes, guint32, i);
        if (!fx_text_source(text, name)->system && text->tokens[name + 1].symbol != '(' &&
            fx_declaration_attribute_is(text, name, attributes))
            fx_edits_replace(edits, name, "__unused__");
    }
}

static void instrument_routine(const FxUnit *unit, FxRoutine *routine, gboolean mcdc)
{
    routine->frame = fx_walk_routine(unit, routine);
    guint32 name = routine->definition->name;
    if (routine->skipped)
        fx_text_warn(unit->text, name, "fxcc does not measure '%s': %s",
                     fx_text_spelling(unit->text, name), routine->skipped);
    else if (mcdc)
        fx_mcdc_instrument(unit, routine);
}

void fx_coverage_instrument(const FxSyntax *syntax, const FxCoverageOptions *options,
                            FxEdits *edits)
{
    drop_purity(syntax, edits);
    if (!syntax->definitions->len)
        return;
    g_autoptr(FxMap) map = fx_map_new();
    map->has_conditions = options->mcdc;
    g_autoptr(FxGraph) graph = fx_graph_new(map);
    g_autoptr(FxRoutines) routines =
        fx_routines_new(syntax, options->plain ? FX_STYLE_PLAIN : FX_STYLE_SPARSE);
    fx_effects_mark(routines, edits);
    fx_callgraph_analyse(routines, graph);

    g_autoptr(FxLedger) ledger = fx_ledger_new(syntax->text, graph, map, options->root);
    g_autoptr(FxSites) sites = fx_sites_new();
    /* In a static program, ifunc resolvers run before there is any thread-local storage. */
    gboolean runs_early =
        fx_declaration_any_attribute_is(syntax->text, syntax->attributes, FX_LIST("ifunc"));
    g_autoptr(FxProbes) probes = fx_probes_new(syntax->target, options->atomic || runs_early);
    FxUnit unit = {syntax->text, routines, graph, ledger, sites, probes, edits};
    for (guint i = 0; i < routines->routines->len; i++)
        instrument_routine(&unit, &g_array_index(routines->routines, FxRoutine, i), options->mcdc);
    fx_ledger_close(ledger);
    fx_sites_settle(sites);
    fx_handover_edit(&unit);
    fx_sites_edit(sites, probes, edits);
    fx_probes_unit(probes, map, fx_edits_prologue(edits));
}
