app_sources += files(
  'compare-offer.c',
  'compare-window.c',
  'comparison-area.c',
  'record-button.c',
  'record-dialog.c',
  'side-loader.c',
)
