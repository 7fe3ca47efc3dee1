answers_sources += files(
  'capabilities.c',
  'figures.c',
  'gc-load.c',
  'info.c',
  'summary-facts.c',
  'summary.c',
)
