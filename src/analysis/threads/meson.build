answers_sources += files(
  'builder.c',
  'gaps.c',
  'history.c',
  'journal.c',
  'marks.c',
  'moves.c',
  'replay.c',
  'roles.c',
  'running.c',
  'snapshots.c',
  'table.c',
  'threads.c',
)
