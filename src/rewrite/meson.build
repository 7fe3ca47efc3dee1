answers_sources += files(
  'cut-counters.c',
  'cut-kinds.c',
  'cut-opening.c',
  'cut.c',
  'ids.c',
  'merge-logs.c',
  'merge-plan.c',
  'plain.c',
  'rewriter.c',
  'tape.c',
  'trace-events.c',
  'type-map.c',
)
