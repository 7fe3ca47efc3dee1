cli_sources = files(
  'cli.c',
  'command-convert.c',
  'command-costs.c',
  'command-cut.c',
  'command-export.c',
  'command-findings.c',
  'command-heap.c',
  'command-info.c',
  'command-merge.c',
  'command-nonmoving.c',
  'command-pauses.c',
  'command-runtimes.c',
  'command-show.c',
  'command-spans.c',
  'command-sparks.c',
  'command-summary.c',
  'command-threads.c',
  'command-ticky.c',
  'command-utilisation.c',
  'command-validate.c',
  'options.c',
  'picture-options.c',
  'progress.c',
  'spread.c',
)

subdir('loop')

cli_dep = declare_dependency(
  link_with: static_library('cli', cli_sources, dependencies: render_dep),
  dependencies: render_dep,
)

hecscope_cli = executable('hecscope-cli', 'main.c', dependencies: cli_dep, install: true)
