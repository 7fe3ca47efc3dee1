model_sources = files(
  'builder.c',
  'counters.c',
  'labels.c',
  'log.c',
  'pause-builder.c',
  'range-set.c',
  'runtime.c',
  'series.c',
  'sorted.c',
  'stream-builder.c',
  'topology.c',
  'track-intervals.c',
  'track-totals.c',
  'track.c',
)

model_dep = declare_dependency(
  link_with: static_library('model', model_sources, dependencies: eventlog_dep),
  dependencies: eventlog_dep,
)
