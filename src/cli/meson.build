cli_sources = files(
  'cli.c',
  'command-convert.c',
  'command-costs.c',
  'command-cut.c',
  'command-export.c',
  'command-info.c',
  'command-merge.c',
  'command-show.c',
  'command-summary.c',
  'command-validate.c',
  'load.c',
  'options.c',
  'picture-options.c',
  'progress.c',
  'run-report.c',
)

subdir('loop')

cli_dep = declare_dependency(
  link_with: static_library('cli', cli_sources,
    c_pch: '../../tools/pch/with-pango.h',
    dependencies: render_dep,
  ),
  dependencies: render_dep,
)

hecscope_cli = executable('hecscope-cli', 'main.c', dependencies: cli_dep, install: true)
