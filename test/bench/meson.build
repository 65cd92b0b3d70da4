executable('bench', 'builds.c', 'main.c', 'programs.c', 'results.c', 'rows.c', 'shell.c', 'trial.c',
  c_args: cc.get_supported_arguments('-Wno-missing-field-initializers'),
  dependencies: [test_support, jansson, cc.find_library('m', required: false)])
