# The runner finds scripts and annotated cases by itself. Unit tests need their libraries, so each
# folder adds its own to `unit_tests`.
test_paths = ['-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
              '-DBUILD_ROOT="@0@"'.format(meson.project_build_root())]
test_support = declare_dependency(
  link_with: static_library('test-support',
    'runner/annotations.c', 'runner/environment.c', 'runner/files.c', 'runner/filter.c',
    'runner/toolchain.c',
    c_args: test_paths, dependencies: common),
  compile_args: test_paths,
  dependencies: common)

runner = executable('run-tests',
  'runner/discover.c',
  'runner/execute.c',
  'runner/log.c',
  'runner/main.c',
  'runner/merge.c',
  'runner/options.c',
  'runner/plan.c',
  'runner/profile.c',
  'runner/report_json.c',
  'runner/report_junit.c',
  'runner/report_text.c',
  'runner/run.c',
  'runner/variant.c',
  dependencies: [test_support, jansson, libxml2])
executable('check-case', 'checker/counts.c', 'checker/main.c', 'checker/program.c',
  dependencies: test_support)
executable('random-flow', 'generators/random_flow.c', dependencies: glib)
executable('random-decisions', 'generators/random_decisions.c', dependencies: glib)
libm = cc.find_library('m', required: false)
subdir('bench')
subdir('perfsearch')
subdir('unit')

# `meson test` runs quick; `meson test --test-args="--profile full"` runs another.
test('fxcc', runner, timeout: 0, verbose: true)
