render_sources += files(
  'chart.c',
  'flame.c',
  'histogram.c',
  'utilisation-chart.c',
)
