app_sources += files(
  'lane-keeper.c',
  'legend-strip.c',
  'overview-strip.c',
  'timeline-input.c',
  'timeline-view.c',
)
