answers_sources += files(
  'accounts.c',
  'choose-span.c',
  'flushes.c',
  'foreign-calls.c',
  'losses.c',
  'mention.c',
  'path-finder.c',
  'path-tables.c',
  'path.c',
)
