answers_sources += files(
  'accounts.c',
  'flushes.c',
  'losses.c',
  'mention.c',
  'path-finder.c',
  'path-tables.c',
  'path.c',
)
