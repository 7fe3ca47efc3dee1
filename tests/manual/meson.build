test('help', find_program('test-help'),
  args: [hecscope_cli, demo_exe] + (get_option('gui') ? [hecscope] : []),
  timeout: test_options['timeout'],
  suite: 'manual',
)
test('diagnosing', find_program('test-diagnosing'),
  args: hecscope_cli,
  timeout: test_options['timeout'],
  suite: 'manual',
)
test('tutorial', find_program('test-tutorial'),
  args: hecscope_cli,
  timeout: test_options['timeout'],
  suite: 'manual',
)
test('links', find_program('test-links'), timeout: test_options['timeout'], suite: 'manual')
