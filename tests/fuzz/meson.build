exercise_dep = declare_dependency(
  link_with: static_library('exercise', 'exercise.c', dependencies: [cli_dep, test_support_dep]),
  dependencies: [cli_dep, test_support_dep],
)

foreach name : ['charm', 'eventlog', 'hp', 'messages', 'prof']
  source = 'fuzz-@0@.c'.format(name)

  # For tools/fuzz, which builds with Clang.
  if cc.get_id() == 'clang'
    executable('fuzz-' + name, source,
      dependencies: exercise_dep,
      link_args: '-fsanitize=fuzzer',
      build_by_default: false,
    )
  endif

  test('replay-' + name,
    executable('replay-' + name, source, 'replay.c',
      c_args: '-DCORPUS="tests/fuzz/corpus/@0@"'.format(name),
      dependencies: exercise_dep,
    ),
    kwargs: test_options,
    suite: 'fuzz',
  )
endforeach
