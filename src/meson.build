config = configuration_data()
config.set_quoted('APP_ID', app_id)
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('LOCALEDIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('PACKAGE_VERSION', meson.project_version())
config.set_quoted('SCHEMADIR', get_option('prefix') / get_option('datadir') / 'glib-2.0/schemas')
configure_file(output: 'config.h', configuration: config)

src_include = include_directories('.')

# The folders come in the order of layers.txt. A few libraries hold them, so that a test links
# quickly and the engine is seen to need nothing above it.
subdir('writer')

tsan_glib = []
if get_option('b_sanitize') == 'thread'
  tsan_glib = static_library('tsan-glib', '../tests/support/tsan-glib.c',
    c_args: '-fno-sanitize=thread',
    dependencies: gio_dep,
  )
endif

base_sources = []
subdir('base')
base_dep = declare_dependency(
  link_with: [static_library('base', base_sources, dependencies: gio_dep), tsan_glib],
  include_directories: src_include,
  dependencies: gio_dep,
)

engine_sources = []
subdir('containers')
subdir('output')
subdir('table')
subdir('eventlog')
subdir('import')
subdir('model')
subdir('load')
subdir('words')
engine_dep = declare_dependency(
  link_with: static_library('engine', engine_sources,
    c_pch: '../tools/pch/with-gio.h',
    dependencies: [base_dep, math_dep, writer_dep, dependency('libzstd')],
  ),
  dependencies: base_dep,
)

answers_sources = []
subdir('events')
subdir('analysis/gc')
subdir('analysis/summary')
subdir('analysis/sparks')
subdir('analysis/threads')
subdir('analysis/profiles')
subdir('analysis/runtimes')
subdir('analysis/spans')
subdir('analysis/causes')
subdir('answers')
subdir('findings')
subdir('reports')
subdir('compare')
subdir('record')
subdir('rewrite')
subdir('bookmarks')
answers_dep = declare_dependency(
  link_with: static_library('answers', answers_sources,
    c_pch: '../tools/pch/with-gio.h',
    dependencies: [engine_dep, math_dep, writer_dep, dependency('libpcre2-8'), dependency('sqlite3')],
  ),
  dependencies: engine_dep,
)

subdir('demos')
render_sources = []
subdir('page')
subdir('render')
subdir('cli')
if get_option('gui')
  subdir('app')
endif
