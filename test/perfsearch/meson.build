perfsearch_dependencies = [common, libclang, libm]
perfsearch = declare_dependency(
  link_with: static_library('perfsearch',
    'breed.c', 'curve.c', 'family.c', 'grammar.c', 'investigate.c', 'measure.c', 'parse.c',
    'population.c', 'reduce.c', 'search.c', 'store.c', 'tree.c',
    dependencies: perfsearch_dependencies),
  dependencies: perfsearch_dependencies)

# perf-search finds perf-meter beside itself.
perf_meter = executable('perf-meter', 'meter.c',
  include_directories: root_include, dependencies: glib)
executable('perf-search', 'main.c',
  c_args: '-DDEFAULT_CORPUS="@0@"'.format(meson.project_source_root() / 'test/cases'),
  dependencies: perfsearch, link_depends: perf_meter)
executable('planted-compiler', 'planted_compiler.c', dependencies: [glib, libm])

unit_tests += {'perfsearch_breed': [perfsearch], 'perfsearch_curve': [perfsearch]}
