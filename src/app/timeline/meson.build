app_sources += files(
  'lane-keeper.c',
  'overview-strip.c',
  'timeline-input.c',
  'timeline-view.c',
)
