glib_dep = dependency('glib-2.0')

# For the tests of every layer: #include "writer/generator.h".
generator_dep = declare_dependency(
  link_with: static_library('generator', 'generator.c',
    include_directories: include_directories('..'),
    dependencies: [writer_dep, glib_dep],
  ),
  include_directories: include_directories('..'),
  dependencies: [writer_dep, glib_dep],
)
generate_exe = executable('hecscope-generate', 'generate.c', dependencies: generator_dep)

sysprof_dep = dependency('sysprof-capture-4', required: false, include_type: 'system')
benchmark('writer',
  executable('bench-writer', 'bench-writer.c',
    c_args: sysprof_dep.found() ? ['-DHAVE_SYSPROF'] : [],
    dependencies: [writer_dep, glib_dep, sysprof_dep],
  ),
  timeout: 300,
  verbose: true,
)
