cli_runner_dep = declare_dependency(
  link_with: static_library('cli-runner', 'runner.c',
    c_args: '-DCLI_PATH="@0@"'.format(hecscope_cli.full_path()),
    dependencies: [json_dep, test_support_dep],
  ),
  dependencies: [json_dep, test_support_dep],
)

foreach name : [
  'events',
  'export',
  'reports',
  'usage',
]
  test('cli-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: cli_runner_dep),
    depends: hecscope_cli,
    kwargs: test_options,
    suite: 'cli',
  )
endforeach
