foreach name : ['pauses', 'rts-stats', 'summary', 'table', 'table-writer', 'units']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      dependencies: [analysis_dep, json_dep, math_dep, test_support_dep],
    ),
    kwargs: test_options,
    suite: 'analysis',
  )
endforeach
