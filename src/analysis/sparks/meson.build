answers_sources += files(
  'spark-sizes.c',
  'sparks.c',
)
