synthetic_log_dep = declare_dependency(
  link_with: static_library('synthetic-log', 'synthetic-log.c',
    dependencies: [engine_dep, writer_dep],
  ),
)

render_test_env = {
  'ASAN_OPTIONS': 'fast_unwind_on_malloc=0:malloc_context_size=8', # To see through GLib.
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
}

foreach name : ['export', 'timeline', 'viewport']
  test('render-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      dependencies: [render_dep, synthetic_log_dep, test_support_dep, writer_dep],
    ),
    env: render_test_env,
    suite: 'render',
    kwargs: test_options,
  )
endforeach

foreach name : ['faults', 'groups', 'values']
  test('render-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'reading.c',
      dependencies: [cli_runner_dep, render_dep, script_dep, synthetic_log_dep],
    ),
    depends: hecscope_cli,
    env: render_test_env,
    suite: 'render',
    kwargs: test_options,
  )
endforeach

executable('frame-bench', 'frame-bench.c', dependencies: [render_dep, synthetic_log_dep])
