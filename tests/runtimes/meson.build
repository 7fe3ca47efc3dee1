foreach name : ['eden', 'links', 'mercury', 'perf']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name), 'support.c',
      dependencies: [render_dep, test_support_dep, writer_dep],
    ),
    env: render_test_env,
    kwargs: test_options,
    suite: 'runtimes',
  )
endforeach
