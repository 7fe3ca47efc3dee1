test('recorded-rts-stats',
  executable('test-rts-stats', 'test-rts-stats.c', dependencies: [answers_dep, test_support_dep]),
  kwargs: test_options,
  suite: 'recorded',
)

foreach name : ['faults', 'figures', 'profiles', 'events', 'interfaces']
  test('recorded-' + name, find_program('test-' + name),
    args: hecscope_cli,
    protocol: 'tap',
    timeout: test_options['timeout'],
    suite: 'recorded',
  )
endforeach
