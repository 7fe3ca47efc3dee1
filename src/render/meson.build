subdir('canvas')
subdir('charts')
subdir('comparison')
subdir('export')
subdir('lanes')
subdir('timeline')

render_deps = [answers_dep, pangocairo_dep, math_dep]

render_lib = static_library('hecscope-render',
  render_sources,
  c_pch: '../../tools/pch/with-pango.h',
  dependencies: render_deps,
)

render_dep = declare_dependency(link_with: render_lib, dependencies: render_deps)
