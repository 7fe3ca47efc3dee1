app_sources += files(
  'export-sheet.c',
  'lane-choices.c',
  'preview.c',
)
