app_sources += files(
  'legend-strip.c',
  'overview-strip.c',
  'timeline-input.c',
  'timeline-view.c',
)
