render_dep = declare_dependency(dependencies: [analysis_dep, pangocairo_dep, math_dep])
