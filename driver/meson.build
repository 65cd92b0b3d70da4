runtime_sources = custom_target('runtime_sources.c',
  input: runtime_files,
  output: 'runtime_sources.c',
  command: [embed, 'fx_runtime_sources', meson.project_source_root(), '@INPUT@'],
  capture: true)

driver = declare_dependency(
  link_with: static_library('driver',
    'arguments.c', 'build.c', 'commands.c', 'compile.c', 'compiler.c', 'diagnostics.c',
    'doctor.c', 'files.c', 'flags.c', 'hiding.c', 'link.c', 'link_inputs.c', 'marks.c',
    'options.c', 'precompiled.c', 'probe.c', 'process.c', 'reproducible.c', 'reproducible_link.c',
    'response.c', 'rewritten.c', 'runtime.c', 'source_root.c', 'unit.c', 'unmeasured.c', 'words.c',
    runtime_sources,
    dependencies: repro),
  dependencies: repro)

programs += {'fxcc': {'main': files('main.c'), 'dependencies': [driver]}}

unit_tests += {'driver_arguments': [driver], 'driver_config': [common]}
