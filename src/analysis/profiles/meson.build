answers_sources += files(
  'band-names.c',
  'cost-centres.c',
  'costs.c',
  'folded.c',
  'heap-bands.c',
  'heap-layers.c',
  'heap-profile.c',
  'heap-tables.c',
  'ticky.c',
  'time-profile.c',
)
