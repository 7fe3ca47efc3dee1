eventlog_sources = files(
  'basics.c',
  'cursor.c',
  'damage.c',
  'event-class.c',
  'event-types.c',
  'event.c',
  'frame.c',
  'header.c',
  'marker.c',
  'merge.c',
  'output-file.c',
  'parallel.c',
  'problems.c',
  'reader.c',
  'scanner.c',
  'source.c',
  'stop-reason.c',
  'stream.c',
)

eventlog_dep = declare_dependency(
  link_with: static_library('eventlog', eventlog_sources,
    include_directories: src_include,
    dependencies: gio_dep,
  ),
  include_directories: src_include,
  dependencies: gio_dep,
)
