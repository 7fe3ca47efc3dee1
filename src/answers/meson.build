answers_sources += files(
  'answers.c',
  'causes.c',
  'profiles.c',
  'scheduling.c',
)
