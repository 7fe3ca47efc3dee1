engine_sources += files(
  'interner.c',
  'key-map.c',
  'range-set.c',
  'series.c',
  'sorted.c',
)
