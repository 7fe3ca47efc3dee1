cli_sources += files(
  'command-check.c',
  'command-compare.c',
  'command-record.c',
  'command-tune.c',
  'repeated-input.c',
  'signals.c',
)
