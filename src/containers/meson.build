engine_sources += files(
  'id-map.c',
  'interner.c',
  'key-map.c',
  'range-set.c',
  'series.c',
  'sorted.c',
)
