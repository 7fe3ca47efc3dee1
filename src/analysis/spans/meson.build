answers_sources += files(
  'builder.c',
  'by-label.c',
  'clock.c',
  'conventions.c',
  'layout.c',
  'mercury-conjunctions.c',
  'messages.c',
  'spans.c',
  'table.c',
)
