profile_fixture_dep = declare_dependency(
  link_with: static_library('profile-fixture', 'fixture.c',
    dependencies: [test_support_dep, writer_dep],
  ),
  dependencies: [generator_dep, test_support_dep],
)

foreach name : ['heap-profile']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      dependencies: [analysis_dep, profile_fixture_dep],
    ),
    kwargs: test_options,
    suite: 'profiles',
  )
endforeach
