analysis_sources += files(
  'band-names.c',
  'cost-centres.c',
  'heap-bands.c',
  'heap-profile.c',
  'interner.c',
  'reading.c',
)
