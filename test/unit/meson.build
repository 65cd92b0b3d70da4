foreach name, dependencies : unit_tests
  executable(name, name + '.c', c_args: test_paths, dependencies: [common, dependencies])
endforeach
