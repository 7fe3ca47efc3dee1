cli_sources = files(
  'cli.c',
  'command-export.c',
  'command-pauses.c',
  'command-summary.c',
  'main.c',
  'options.c',
  'progress.c',
)

hecscope_cli = executable('hecscope-cli', cli_sources, dependencies: render_dep, install: true)
