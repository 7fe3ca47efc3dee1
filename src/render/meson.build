render_deps = [analysis_dep, pangocairo_dep, math_dep]

render_lib = static_library('hecscope-render',
  'activity-lane.c',
  'canvas-stack.c',
  'canvas-text.c',
  'canvas.c',
  'capability-lane.c',
  'default-lanes.c',
  'drawing.c',
  'export.c',
  'heap-lane.c',
  'lane.c',
  'legend.c',
  'overview.c',
  'pause-lane.c',
  'ruler.c',
  'spark-lanes.c',
  'states.c',
  'theme.c',
  'timeline-draw.c',
  'timeline-hit.c',
  'timeline-layout.c',
  'timeline.c',
  'viewport.c',
  dependencies: render_deps,
)

render_dep = declare_dependency(link_with: render_lib, dependencies: render_deps)
