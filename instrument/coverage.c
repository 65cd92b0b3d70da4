/* The coverage pass: statements, effects, flow graph, placement, edits. */
#include "instrument/coverage.h"

#include "common/each.h"
#include "instrument/callgraph.h"
#include "instrument/effects.h"
#include "instrument/handover.h"
#include "instrument/mcdc.h"
#include "instrument/named_loops.h"
#include "instrument/walk.h"

/* Compilers merge and drop calls to functions with these attributes, each in its own way. With
 * probes in them the functions are none of that, so the user's declarations lose the attributes. */
static void drop_purity(const FxSyntax *syntax, FxEdits *edits)
{
    static const char *const attributes[] = {"const", "pure", "reproducible", "unsequenced",
                                             nullptr};
    const FxText *text = syntax->text;
    FX_ARRAY_FOREACH (const guint32, name, syntax->attributes)
        if (!fx_text_source(text, *name)->system && text->tokens[*name + 1].symbol != '(' &&
            fx_declaration_attribute_is(text, *name, attributes))
            /* A list may have an empty place, but `gnu::` needs a name. */
            fx_edits_replace(edits, *name, "%s",
                             text->tokens[*name - 1].symbol == ':' ? "__unused__" : "");
}

static void instrument_routine(const FxUnit *unit, FxRoutine *routine, bool mcdc)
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
    bool runs_early =
        fx_declaration_any_attribute_is(syntax->text, syntax->attributes, FX_LIST("ifunc"));
    g_autoptr(FxProbes) probes = fx_probes_new(syntax->target, options->atomic || runs_early);
    FxUnit unit = {syntax->text, routines, graph, ledger, sites, probes, edits};
    for (guint i = 0; i < routines->routines->len; i++)
        instrument_routine(&unit, &g_array_index(routines->routines, FxRoutine, i), options->mcdc);
    fx_ledger_close(ledger);
    fx_sites_settle(sites);
    fx_handover_edit(&unit);
    fx_sites_edit(sites, probes, edits);
    FX_ARRAY_FOREACH (const FxRoutine, routine, routines->routines)
        if (routine->body && routine->style != FX_STYLE_SPARSE)
            fx_named_loops_edit(syntax->text, routine->body, edits);
    fx_probes_unit(probes, map, fx_edits_prologue(edits));
}
