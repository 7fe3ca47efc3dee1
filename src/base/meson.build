base_sources += files(
  'basics.c',
  'locations.c',
  'natural-order.c',
  'os.c',
  'parallel.c',
)
