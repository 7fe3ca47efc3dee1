cli_sources += files(
  'command-check.c',
  'command-compare.c',
  'command-record.c',
  'command-report.c',
  'command-tune.c',
  'repeated-input.c',
  'sides.c',
  'signals.c',
)
