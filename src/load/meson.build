engine_sources += files(
  'beginning.c',
  'builder.c',
  'load.c',
  'pause-builder.c',
  'stream-builder.c',
  'topology.c',
)
