render_sources += files(
  'causes.c',
  'comparison-page.c',
  'flame.c',
  'html-table.c',
  'html.c',
  'run-page.c',
  'sections.c',
  'tables.c',
  'tile.c',
  'timeline.c',
)

render_sources += gnome.compile_resources('page-resources', 'page.gresource.xml',
  c_name: 'hec_page',
)
