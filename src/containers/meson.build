engine_sources += files(
  'id-map.c',
  'interner.c',
  'key-map.c',
  'range-set.c',
  'ranks.c',
  'series.c',
  'sorted.c',
)
