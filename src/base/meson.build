engine_sources += files(
  'basics.c',
  'locations.c',
  'parallel.c',
)
