cli_sources = files(
  'cli.c',
  'command-check.c',
  'command-export.c',
  'command-findings.c',
  'command-info.c',
  'command-merge.c',
  'command-pauses.c',
  'command-show.c',
  'command-spans.c',
  'command-sparks.c',
  'command-summary.c',
  'command-threads.c',
  'command-utilisation.c',
  'command-validate.c',
  'main.c',
  'options.c',
  'progress.c',
)

hecscope_cli = executable('hecscope-cli', cli_sources, dependencies: render_dep, install: true)
