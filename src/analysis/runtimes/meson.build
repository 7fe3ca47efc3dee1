answers_sources += files(
  'annotations.c',
  'eden-messages.c',
  'eden-reports.c',
  'eden.c',
  'links.c',
  'mercury-engines.c',
  'mercury-futures.c',
  'mercury-strings.c',
  'modules.c',
  'perf.c',
  'reports.c',
)
