# The only installed library. It needs nothing but libc and threads.
threads_dep = dependency('threads')

writer_libs = both_libraries('hecscope-writer',
  'buffer.c',
  'memory-events.c',
  'os.c',
  'output.c',
  'process.c',
  'profile-events.c',
  'scheduler-events.c',
  'settings.c',
  'types.c',
  'writer.c',
  c_args: [
    '-DWRITER_VERSION="@0@"'.format(meson.project_version()),
    cc.get_supported_arguments('-fno-plt'), # One jump fewer to clock_gettime().
  ],
  include_directories: include_directories('..'),
  dependencies: threads_dep,
  gnu_symbol_visibility: 'hidden',
  version: '1.0.0',
  install: not meson.is_subproject(),
)

# Linked statically: for our own programs, and for a project that has this one as a subproject.
hecscope_writer_dep = declare_dependency(
  link_with: writer_libs.get_static_lib(),
  include_directories: include_directories('.'),
  dependencies: threads_dep,
)
meson.override_dependency('hecscope-writer', hecscope_writer_dep)

writer_dep = declare_dependency(
  include_directories: include_directories('..'),
  dependencies: hecscope_writer_dep,
)

if not meson.is_subproject()
  install_headers('hecscope-writer.h')
  import('pkgconfig').generate(writer_libs,
    name: 'hecscope-writer',
    description: 'Writes eventlogs for Hecscope, ThreadScope and ghc-events',
  )
endif
