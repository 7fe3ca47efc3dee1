profile_fixture_dep = declare_dependency(
  link_with: static_library('profile-fixture', 'fixture.c',
    dependencies: [answers_dep, test_support_dep, writer_dep],
  ),
  dependencies: [generator_dep, test_support_dep],
)

foreach name : ['costs', 'heap-profile', 'memory', 'profile-commands']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      dependencies: [cli_runner_dep, profile_fixture_dep, render_dep],
    ),
    depends: hecscope_cli,
    kwargs: test_options,
    suite: 'profiles',
  )
endforeach
