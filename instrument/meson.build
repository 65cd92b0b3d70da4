instrument_dependencies = [common, libclang, dependency('threads')]
instrument = declare_dependency(
  link_with: static_library('instrument',
    'arena.c', 'atomics.c', 'branches.c', 'builtins.c', 'callgraph.c', 'coverage.c', 'decision.c',
    'declaration.c', 'edits.c', 'effects.c', 'flow.c', 'handover.c', 'labels.c', 'ledger.c', 'lexer.c',
    'macros.c', 'markers.c', 'mcdc.c', 'named_loops.c', 'names.c', 'odds.c', 'openmp.c', 'origin.c', 'original.c',
    'parallel.c', 'probes.c', 'prune.c', 'routine.c', 'selects.c', 'sites.c', 'statement.c', 'symbols.c', 'syntax.c', 'target.c',
    'text.c', 'trail.c', 'view.c', 'view_plan.c', 'walk.c',
    get_variable('sanitize_sources', []),
    dependencies: instrument_dependencies),
  dependencies: instrument_dependencies)
programs += {'fxcc-rewrite': {'main': files('main.c'), 'dependencies': [instrument]}}
