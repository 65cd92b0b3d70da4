# The pass is part of fxcc-rewrite, which instrument/ builds.
sanitize_sources = files(
  'arithmetic.c', 'bounds.c', 'catching.c', 'conversions.c', 'crowding.c', 'extents.c', 'integers.c',
  'lifetime.c', 'operation.c', 'origins.c', 'pass.c', 'pointers.c', 'sanitize.c', 'faults.c', 'switches.c',
  'phrase_queries.c', 'phrases.c', 'update.c', 'values.c', 'variables.c')

unit_tests += {'sanitize_intervals': [declare_dependency(
  sources: 'integers.c', dependencies: [common, libclang])]}
