rounds = declare_dependency(sources: files('rounds.c'), dependencies: [common, libm])
executable('bench', 'builds.c', 'main.c', 'programs.c', 'results.c', 'rows.c', 'shell.c', 'trial.c',
  c_args: cc.get_supported_arguments('-Wno-missing-field-initializers'),
  dependencies: [test_support, jansson, rounds])

unit_tests += {'bench_rounds': [rounds]}
