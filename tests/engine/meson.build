engine_checks = static_library('engine-checks', 'checks.c', 'random-run.c',
  dependencies: test_support_dep,
)

foreach name : [
  'cases', 'damage', 'follow', 'format', 'id-map', 'limits', 'packed-array', 'ranges', 'salvage',
  'sorted', 'sources',
]
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      link_with: engine_checks,
      dependencies: [test_support_dep, dependency('libzstd')],
    ),
    kwargs: test_options,
    suite: 'engine',
  )
endforeach
