app_sources += files(
  'canvas-area.c',
  'chart-area.c',
  'desktop-theme.c',
  'fact-sheet.c',
  'flame-area.c',
  'inspector.c',
  'labels.c',
  'markdown.c',
  'shares-area.c',
  'table-columns.c',
  'table-rows.c',
  'table-view.c',
)
