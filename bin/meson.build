# Each folder adds its program to `programs`: its name, main file and dependencies.
tools = {}
foreach name, program : programs
  tools += {name: executable(name, program['main'], dependencies: program['dependencies'],
    install: true, install_rpath: name == 'fxcc-rewrite' ? libclang_rpath : '')}
endforeach
