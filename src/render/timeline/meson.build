render_sources += files(
  'drawing.c',
  'lane.c',
  'legend.c',
  'overview.c',
  'ruler.c',
  'states.c',
  'timeline-draw.c',
  'timeline-hit.c',
  'timeline-layout.c',
  'timeline.c',
  'viewport.c',
)
