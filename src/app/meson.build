app_sources = files('application.c')
subdir('document')
subdir('export')
subdir('runs')
subdir('tabs')
subdir('timeline')
subdir('widgets')
subdir('window')

app_resources = gnome.compile_resources('resources',
  meson.project_source_root() / 'ui' / 'hecscope.gresource.xml',
  source_dir: [
    meson.project_source_root() / 'ui',
    meson.project_source_root() / 'data',
    meson.project_source_root() / 'docs',
  ],
  c_name: 'hec',
)

app_lib = static_library('app',
  app_sources,
  app_resources,
  compiled_schema,
  c_pch: '../../tools/pch/with-gtk.h',
  c_args: '-DRESOURCE_PATH="/@0@"'.format(app_id.replace('.', '/')),
  dependencies: [render_dep, gtk_dep],
)

# Linked whole, since nothing refers to the resources by name.
app_dep = declare_dependency(link_whole: app_lib, dependencies: [render_dep, gtk_dep])

hecscope = executable('hecscope', 'main.c', dependencies: app_dep, install: true)
