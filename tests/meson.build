test_support_dep = declare_dependency(
  link_with: static_library('test-support', 'support/raw-log.c', 'support/test-support.c',
    c_args: '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
    dependencies: engine_dep,
  ),
  include_directories: include_directories('.'),
  dependencies: engine_dep,
)

# For every test(): `kwargs: test_options`. The seed is that of g_test_rand_int() and its kin.
test_options = {
  'protocol': 'tap',
  'args': ['--tap', '--seed=R02S5eed5eed5eed5eed5eed5eed5eed5eed'],
  'timeout': 180,
}

# GLib has no frame pointers, so a suppression matches only with the slow unwinder.
add_test_setup('default', is_default: true, env: {
  'ASAN_OPTIONS': 'fast_unwind_on_malloc=0:malloc_context_size=8',
  'G_SLICE': 'always-malloc',
  'LANGUAGE': '',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(
    meson.current_source_dir() / 'leaks.supp'),
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})

json_dep = dependency('json-glib-1.0')

subdir('base')
subdir('writer')
subdir('engine')
subdir('analysis')
subdir('import')
subdir('cli')
subdir('profiles')
subdir('threads')
subdir('render')
subdir('runtimes')
subdir('rewrite')
subdir('fuzz')
subdir('findings')
subdir('causes')
subdir('reports')
subdir('recorded')
subdir('ecosystem')
subdir('loop')
subdir('page')
subdir('bench')
subdir('tools')
subdir('manual')
subdir('translation')
if get_option('gui')
  subdir('app')
  subdir('desktop')
endif
