common_dependencies = [glib, zlib, xxhash]
common = declare_dependency(
  link_with: static_library('common', 'config.c', 'checks.c', 'error.c', 'map.c', 'map_codec.c',
    'data_file.c', 'file_map.c', 'folders.c', 'paths.c', 'patterns.c', 'replacement.c', 'text_file.c',
    include_directories: root_include, dependencies: common_dependencies),
  include_directories: root_include,
  dependencies: common_dependencies)

embed = executable('embed', 'embed.c', c_args: '-D_GNU_SOURCE', native: true)
