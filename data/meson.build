datadir = get_option('datadir')

programs = ['hecscope-cli', 'hecscope-demo'] + (get_option('gui') ? ['hecscope'] : [])
foreach program : programs
  install_man('man' / program + '.1')
  install_data('completion.bash',
    install_dir: datadir / 'bash-completion/completions',
    rename: program,
  )
endforeach

if get_option('gui')
  install_data('icons' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
  install_data('icons' / app_id + '-symbolic.svg',
    install_dir: datadir / 'icons/hicolor/symbolic/apps',
  )

  desktop_file = i18n.merge_file(
    input: app_id + '.desktop.in',
    output: app_id + '.desktop',
    type: 'desktop',
    po_dir: po_dir,
    install: true,
    install_dir: datadir / 'applications',
  )
  metainfo_file = i18n.merge_file(
    input: app_id + '.metainfo.xml.in',
    output: app_id + '.metainfo.xml',
    po_dir: po_dir,
    install: true,
    install_dir: datadir / 'metainfo',
  )
  mime_file = files(app_id + '.xml')
  install_data(mime_file, install_dir: datadir / 'mime/packages')

  # The compiled copy is for running uninstalled.
  install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
  compiled_schema = gnome.compile_schemas(depend_files: app_id + '.gschema.xml')

  gnome.post_install(
    glib_compile_schemas: true,
    gtk_update_icon_cache: find_program('gtk-update-icon-cache', required: false).found(),
    update_desktop_database: find_program('update-desktop-database', required: false).found(),
    update_mime_database: find_program('update-mime-database', required: false).found(),
  )
endif
