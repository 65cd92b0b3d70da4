project('fxcc', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>=1.0',
  # c2x is Meson 1.0's name for C23.
  default_options: ['c_std=c2x', 'warning_level=3', 'buildtype=debugoptimized'])

cc = meson.get_compiler('c')
assert(cc.version().version_compare({'gcc': '>=16', 'clang': '>=22'}.get(cc.get_id(), '>=0')),
  'fxcc is built with GCC 16 or clang 22, or newer: name one in CC')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DFXCC_VERSION="@0@"'.format(meson.project_version()),
  cc.get_supported_arguments(
    '-Wshadow', '-Wconversion', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wwrite-strings',
    '-Wformat=2', '-Wundef', '-Wvla'),
  language: 'c')

# Headers are included by their path from the root: "common/map.h".
root_include = include_directories('.')
glib = dependency('glib-2.0', version: '>=2.74', include_type: 'system')
zlib = dependency('zlib', include_type: 'system')
xxhash = dependency('libxxhash', include_type: 'system')
jansson = dependency('jansson', include_type: 'system')
nettle = dependency('nettle', include_type: 'system')
libxml2 = dependency('libxml-2.0', include_type: 'system')

# Debian keeps each libclang under its own prefix, and ships no pkg-config file for it.
llvm_prefixes = get_option('llvm_prefix') != '' ? [get_option('llvm_prefix')] : [
  '/usr/lib/llvm-22', '/usr/lib/llvm-23', '/usr/lib/llvm-24', '/usr']
llvm_prefix = ''
foreach prefix : llvm_prefixes
  if llvm_prefix == '' and import('fs').exists(prefix / 'include/clang-c/Index.h')
    llvm_prefix = prefix
  endif
endforeach
assert(llvm_prefix != '', 'libclang 22 or newer was not found: install it, or set -Dllvm_prefix')
libclang = declare_dependency(
  dependencies: cc.find_library('clang', dirs: [llvm_prefix / 'lib', llvm_prefix / 'lib64']),
  include_directories: llvm_prefix == '/usr' ? [] : include_directories(
    llvm_prefix / 'include', is_system: true))

libclang_rpath = llvm_prefix == '/usr' ? '' : llvm_prefix / 'lib'

programs = {}
unit_tests = {}
subdir('common')
subdir('runtime')
subdir('sanitize')
subdir('instrument')
subdir('repro')
subdir('driver')
subdir('covreport')

# The programs are built side by side in one folder, as they are installed, so that each finds
# the others next to itself.
subdir('bin')
subdir('packaging')
subdir('test')
