app_sources += files(
  'bookmark-keeper.c',
  'document-selection.c',
  'document-view.c',
  'document.c',
  'follower.c',
  'indexer.c',
  'loader.c',
  'marks.c',
  'places.c',
  'survey.c',
  'worker.c',
)
