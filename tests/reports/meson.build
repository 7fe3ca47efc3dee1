foreach name : ['outputs', 'facts']
  test('reports-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      dependencies: [answers_dep, cli_runner_dep, dependency('sqlite3')],
    ),
    depends: hecscope_cli,
    kwargs: test_options,
    suite: 'reports',
  )
endforeach
