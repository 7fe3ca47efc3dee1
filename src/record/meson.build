answers_sources += files(
  'build-tools.c',
  'child.c',
  'program.c',
  'recording.c',
  'scratch.c',
)
