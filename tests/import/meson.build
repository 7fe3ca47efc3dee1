import_support_dep = declare_dependency(
  link_with: static_library('import-support', 'support.c', dependencies: test_support_dep),
  dependencies: [answers_dep, test_support_dep],
)

foreach name : ['charm-damage', 'charm-events', 'charm-files', 'charm-samples', 'ghc-2009']
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: import_support_dep),
    kwargs: test_options,
    suite: 'import',
  )
endforeach
