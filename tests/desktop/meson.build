# A validator that is not installed makes its test skip, unless -Drequire_validators is set.
data_source = meson.project_source_root() / 'data'

foreach name, check : {
  'desktop-file': ['desktop-file-validate', desktop_file],
  'metainfo': ['appstreamcli', metainfo_file],
  'schema': ['glib-compile-schemas', '--strict', '--dry-run', data_source],
}
  validator = find_program(check[0], required: get_option('require_validators'))
  if validator.found() and name == 'metainfo'
    test(name, find_program('../../tools/check-metainfo'), args: check[1], suite: 'desktop')
  elif validator.found()
    test(name, find_program('env'), args: check, suite: 'desktop')
  else
    test(name, find_program('sh'), args: ['-c', 'echo needs $0; exit 77', check[0]], suite: 'desktop')
  endif
endforeach

test('mime-type', find_program('test-mime-type'),
  args: [mime_file, desktop_file, data_source / 'gc-heavy.eventlog',
    meson.project_source_root() / 'tests/logs/ecosystem/profiles'],
  suite: 'desktop',
)
