engine_sources += files(
  'distribution.c',
  'rows.c',
  'table-json.c',
  'table-markdown.c',
  'table-sort.c',
  'table-writer.c',
  'table.c',
)
