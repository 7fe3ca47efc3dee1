engine_sources += files(
  'id-map.c',
  'interner.c',
  'key-map.c',
  'packed-array.c',
  'range-set.c',
  'ranks.c',
  'series.c',
  'sorted.c',
)
