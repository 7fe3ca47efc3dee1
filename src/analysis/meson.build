analysis_sources = files(
  'capabilities.c',
  'json-writer.c',
  'names.c',
  'pauses.c',
  'sink.c',
  'summary-facts.c',
  'summary.c',
  'table-sort.c',
  'table-writer.c',
  'table.c',
  'units.c',
)

subdir('profiles')

analysis_dep = declare_dependency(
  link_with: static_library('hec-analysis', analysis_sources, dependencies: model_dep),
  dependencies: model_dep,
)
