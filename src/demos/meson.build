demo_exe = executable('hecscope-demo',
  'collector.c',
  'main.c',
  'server.c',
  'sparks.c',
  'workers.c',
  dependencies: [writer_dep, base_dep],
  install: true,
)
