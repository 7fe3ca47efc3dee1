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

writer_support_dep = declare_dependency(
  link_with: static_library('writer-support', 'support.c', dependencies: generator_dep),
  dependencies: generator_dep,
)

foreach name : ['format', 'errors', 'lifecycle', 'generator', 'demos']
  test('writer-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: writer_support_dep),
    env: {'G_TEST_SRCDIR': meson.current_source_dir(), 'HECSCOPE_DEMO': demo_exe.full_path()},
    depends: name == 'demos' ? [demo_exe] : [],
    suite: 'writer',
    kwargs: test_options,
  )
endforeach

test('writer-disabled',
  executable('test-disabled', 'test-disabled.c',
    include_directories: [src_include, include_directories('..')],
    dependencies: glib_dep,
  ),
  suite: 'writer',
  kwargs: test_options,
)
