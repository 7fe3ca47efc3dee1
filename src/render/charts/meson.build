render_sources += files(
  'chart.c',
  'flame.c',
  'histogram.c',
  'shares-bar.c',
  'utilisation-chart.c',
)
