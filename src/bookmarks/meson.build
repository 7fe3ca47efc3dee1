answers_sources += files(
  'bookmarks.c',
)
