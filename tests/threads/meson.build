script_dep = declare_dependency(
  link_with: static_library('thread-script', 'busy-run.c', 'script.c',
    dependencies: [test_support_dep, writer_dep],
  ),
  dependencies: [test_support_dep, writer_dep],
)

foreach name : [
  'brute-force', 'commands', 'digests', 'growth', 'journal', 'lanes', 'long-replay', 'spans', 'threads',
]
  test('threads-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      dependencies: [cli_runner_dep, render_dep, script_dep],
    ),
    depends: hecscope_cli,
    kwargs: test_options,
    suite: 'threads',
  )
endforeach
