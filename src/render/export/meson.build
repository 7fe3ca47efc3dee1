render_sources += files(
  'export.c',
)
