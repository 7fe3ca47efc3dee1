engine_sources += files(
  'counters.c',
  'instants.c',
  'labels.c',
  'log.c',
  'reading.c',
  'revisions.c',
  'runtime.c',
  'track-intervals.c',
  'track-totals.c',
  'track.c',
)
