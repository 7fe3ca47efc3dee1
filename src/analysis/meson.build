analysis_sources = files(
  'budget.c',
  'capabilities.c',
  'distribution.c',
  'info.c',
  'json-writer.c',
  'names.c',
  'pauses.c',
  'sink.c',
  'spark-sizes.c',
  'sparks.c',
  'summary-facts.c',
  'summary.c',
  'table-sort.c',
  'table-writer.c',
  'table.c',
  'units.c',
  'utilisation.c',
)

subdir('profiles')

analysis_dep = declare_dependency(
  link_with: static_library('hec-analysis', analysis_sources, dependencies: model_dep),
  dependencies: model_dep,
)
