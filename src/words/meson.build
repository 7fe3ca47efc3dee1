engine_sources += files(
  'names.c',
  'wording.c',
  'wordings.c',
)
