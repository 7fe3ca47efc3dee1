answers_sources += files(
  'capabilities.c',
  'gc-load.c',
  'info.c',
  'summary-facts.c',
  'summary.c',
)
