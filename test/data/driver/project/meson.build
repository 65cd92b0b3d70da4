project('shape', 'c', 'cpp', default_options: ['werror=true', 'warning_level=3'])
cc = meson.get_compiler('c')
message('answers', cc.get_id(), cc.version(), cc.get_linker_id(), cc.sizeof('long'),
  cc.has_function('no_such'), cc.has_argument('-Wno-such'), cc.run('int main(void) { return 4; }').returncode())
shape = shared_library('shape', 'src/shape.c', c_pch: 'pch/common.h')
executable('app', 'src/main.cpp', link_with: shape)
