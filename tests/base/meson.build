test('base', executable('test-base', 'test-base.c', dependencies: base_dep),
  kwargs: test_options,
  suite: 'base',
)
