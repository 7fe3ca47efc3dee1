synthetic_log_dep = declare_dependency(
  link_with: static_library('synthetic-log', 'synthetic-log.c',
    dependencies: [eventlog_dep, writer_dep],
  ),
)

foreach name : ['export', 'timeline', 'viewport']
  test('render-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      dependencies: [render_dep, synthetic_log_dep, test_support_dep],
    ),
    suite: 'render',
    kwargs: test_options,
  )
endforeach

executable('frame-bench', 'frame-bench.c', dependencies: [render_dep, synthetic_log_dep])
