foreach name : ['pauses', 'regex', 'summary', 'table', 'table-writer', 'units']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      dependencies: [answers_dep, json_dep, math_dep, test_support_dep],
    ),
    kwargs: test_options,
    suite: 'analysis',
  )
endforeach

foreach name : ['event-search', 'machines']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      dependencies: [answers_dep, generator_dep, test_support_dep, writer_dep],
    ),
    kwargs: test_options,
    suite: 'analysis',
  )
endforeach
