engine_sources += files(
  'charm-files.c',
  'charm-name.c',
  'charm-pe.c',
  'charm-reader.c',
  'charm-record.c',
  'charm-survey.c',
  'charm-symbols.c',
  'charm.c',
  'ghc-2009.c',
  'import.c',
  'lines.c',
  'translation.c',
)
