foreach name : ['convert', 'cut', 'merge']
  test('rewrite-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'checks.c',
      dependencies: [cli_runner_dep, generator_dep, writer_dep],
    ),
    depends: hecscope_cli,
    kwargs: test_options,
    suite: 'rewrite',
  )
endforeach

foreach name : ['sqlite', 'trace']
  test('rewrite-' + name, find_program('test-' + name),
    args: hecscope_cli,
    protocol: 'tap',
    timeout: test_options['timeout'],
    suite: 'rewrite',
  )
endforeach
