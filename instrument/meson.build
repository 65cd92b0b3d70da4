instrument_dependencies = [common, libclang, dependency('threads')]
instrument = declare_dependency(
  link_with: static_library('instrument',
    'arena.c', 'declaration.c', 'edits.c', 'lexer.c', 'macros.c', 'markers.c', 'openmp.c',
    'origin.c', 'original.c', 'statement.c', 'symbols.c', 'syntax.c', 'target.c', 'text.c',
    'view.c',
    get_variable('sanitize_sources', []),
    dependencies: instrument_dependencies),
  dependencies: instrument_dependencies)
programs += {'fxcc-rewrite': {'main': files('main.c'), 'dependencies': [instrument]}}
