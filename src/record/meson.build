answers_sources += files(
  'bench.c',
  'build-tools.c',
  'candidates.c',
  'child.c',
  'program.c',
  'recording.c',
  'scratch.c',
  'tune-words.c',
  'tune.c',
)
