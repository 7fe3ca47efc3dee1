answers_sources += files(
  'history.c',
  'gaps.c',
  'replay.c',
  'roles.c',
  'running.c',
  'snapshots.c',
  'table.c',
  'threads.c',
)
