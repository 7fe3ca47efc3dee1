cli_sources += files('command-check.c')
