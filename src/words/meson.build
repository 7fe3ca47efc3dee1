engine_sources += files(
  'names.c',
  'runtimes.c',
  'wording.c',
)
