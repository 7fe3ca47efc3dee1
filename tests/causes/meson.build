test('causes-brute-force',
  executable('test-brute-force', 'test-brute-force.c', dependencies: scene_dep),
  kwargs: test_options,
  suite: 'causes',
)

foreach name : ['accounts', 'paths', 'diagnoses']
  test('causes-' + name, find_program('test-' + name),
    args: hecscope_cli,
    protocol: 'tap',
    timeout: test_options['timeout'],
    suite: 'causes',
  )
endforeach
