app_sources += files(
  'bookmark-keeper.c',
  'document-place.c',
  'document.c',
  'follower.c',
  'indexer.c',
  'loader.c',
  'marks.c',
  'survey.c',
  'worker.c',
)
