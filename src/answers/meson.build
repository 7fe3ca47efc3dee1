answers_sources += files(
  'answers.c',
  'scheduling.c',
)
