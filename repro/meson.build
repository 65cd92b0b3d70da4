repro_sources = files(
  'archive.c', 'check.c', 'clues.c', 'coff.c', 'commands.c', 'diff.c', 'diff_regions.c', 'elf.c',
  'findings.c', 'layout.c', 'manifest.c', 'marker.c', 'msf.c', 'normalize.c', 'pairing.c',
  'patches.c', 'pdb.c', 'pe.c', 'reader.c', 'stamp.c', 'tree.c', 'verify.c')
repro_dependencies = [common, jansson, nettle]
repro = declare_dependency(
  link_with: static_library('repro', repro_sources, dependencies: repro_dependencies),
  dependencies: repro_dependencies)

programs += {'fxrepro': {'main': files('main.c'), 'dependencies': [repro]}}
unit_tests += {'repro_parts': [repro]}
