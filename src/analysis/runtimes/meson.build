answers_sources += files(
  'annotations.c',
  'eden-messages.c',
  'eden-tables.c',
  'eden.c',
  'links.c',
  'mercury-engines.c',
  'mercury-futures.c',
  'mercury-strings.c',
  'modules.c',
  'perf.c',
  'tables.c',
)
