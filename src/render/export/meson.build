render_sources += files(
  'callouts-draw.c',
  'callouts.c',
  'export.c',
  'timeline-picture.c',
)
