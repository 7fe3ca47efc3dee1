# What needs a browser is run by tools/check-page.
test('page-text', find_program('test-text'),
  args: hecscope_cli,
  protocol: 'tap',
  timeout: test_options['timeout'],
  suite: 'page',
)
