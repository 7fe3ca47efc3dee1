# It is timed, so it starts without a sanitizer's delay.
stand_in = executable('stand-in', 'stand-in.c',
  dependencies: gio_dep,
  override_options: 'b_sanitize=none',
)
stand_in_arg = '-DSTAND_IN="@0@"'.format(stand_in.full_path())

foreach name : [
  'compare',
  'record',
  'statistics',
  'tune',
]
  test('loop-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      c_args: stand_in_arg,
      dependencies: [answers_dep, cli_runner_dep, math_dep],
    ),
    depends: [hecscope_cli, stand_in],
    kwargs: test_options,
    suite: 'loop',
  )
endforeach
