answers_sources += files(
  'last-to-stop.c',
  'nonmoving-tables.c',
  'nonmoving.c',
  'pauses.c',
  'triggers.c',
  'utilisation.c',
)
