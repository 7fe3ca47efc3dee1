answers_sources += files(
  'budget-parser.c',
  'budget.c',
  'comparison-tables.c',
  'comparison-words.c',
  'comparison.c',
  'longest-pause.c',
  'metric.c',
  'needs.c',
  'run.c',
  'side.c',
  'statistics.c',
)
