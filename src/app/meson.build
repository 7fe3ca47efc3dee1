app_resources = import('gnome').compile_resources('resources',
  meson.project_source_root() / 'ui' / 'hecscope.gresource.xml',
  source_dir: [meson.project_source_root() / 'ui', meson.project_source_root() / 'data'],
  c_name: 'hec',
)

app_lib = static_library('app',
  'actions.c',
  'application.c',
  'canvas-area.c',
  'desktop-theme.c',
  'document-place.c',
  'document.c',
  'file-actions.c',
  'gc-tab.c',
  'lane-actions.c',
  'legend-strip.c',
  'loader.c',
  'loading-page.c',
  'log-page.c',
  'notices.c',
  'overview-strip.c',
  'recent.c',
  'selection-actions.c',
  'summary-tab.c',
  'tab-panel.c',
  'tab.c',
  'table-columns.c',
  'table-rows.c',
  'table-view.c',
  'timeline-input.c',
  'timeline-view.c',
  'view-actions.c',
  'window.c',
  'worker.c',
  app_resources,
  c_args: '-DRESOURCE_PATH="/@0@"'.format(app_id.replace('.', '/')),
  dependencies: [render_dep, gtk_dep],
)

# Linked whole, since nothing refers to the resources by name.
app_dep = declare_dependency(link_whole: app_lib, dependencies: [render_dep, gtk_dep])

hecscope = executable('hecscope', 'main.c', dependencies: app_dep, install: true)
