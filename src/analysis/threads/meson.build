answers_sources += files(
  'history.c',
  'losses.c',
  'replay.c',
  'running.c',
  'snapshots.c',
  'table.c',
  'threads.c',
  'wake-links.c',
)
