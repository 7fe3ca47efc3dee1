engine_sources += files(
  'builder.c',
  'load.c',
  'pause-builder.c',
  'stream-builder.c',
  'topology.c',
)
