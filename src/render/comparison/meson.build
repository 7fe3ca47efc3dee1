render_sources += files('comparison-export.c', 'comparison-picture.c', 'speed-up-chart.c')
