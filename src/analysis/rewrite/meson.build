analysis_sources += files(
  'ids.c',
  'merge-logs.c',
  'merge-plan.c',
  'rewriter.c',
  'tape.c',
  'type-map.c',
)
