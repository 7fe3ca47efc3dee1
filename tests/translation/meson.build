test('potfiles', find_program('test-potfiles'), suite: 'translation')
test('catalogues', find_program('test-catalogues'), suite: 'translation')
test('wording-keys', find_program('test-wording-keys'), suite: 'translation')
test('locale', find_program('test-locale'),
  args: hecscope_cli,
  depends: catalogues,
  timeout: test_options['timeout'],
  suite: 'translation',
)
