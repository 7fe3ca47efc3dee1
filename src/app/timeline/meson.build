app_sources += files(
  'lane-controls.c',
  'lane-headers.c',
  'lane-keeper.c',
  'lane-keys.c',
  'overview-strip.c',
  'timeline-input.c',
  'timeline-view.c',
)
