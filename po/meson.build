# tools/update-translations keeps POTFILES, the template and the .po files current.
catalogues = i18n.gettext(meson.project_name(), preset: 'glib')[0]
