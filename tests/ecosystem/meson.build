ecosystem_dep = declare_dependency(
  link_with: static_library('ecosystem-support', 'support.c',
    dependencies: [answers_dep, profile_fixture_dep],
  ),
  dependencies: [answers_dep, cli_runner_dep, profile_fixture_dep, script_dep],
)

foreach name : ['compiler', 'hp', 'opentelemetry', 'prof', 'socket', 'span-options', 'stacks']
  test('ecosystem-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: ecosystem_dep),
    depends: hecscope_cli,
    kwargs: test_options,
    suite: 'ecosystem',
  )
endforeach
