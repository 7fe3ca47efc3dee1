engine_sources += files(
  'json-writer.c',
  'output-file.c',
  'sink.c',
  'units.c',
)
