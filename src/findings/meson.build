answers_sources += files(
  'contention-rule.c',
  'findings.c',
  'gc-rules.c',
  'heap-rule.c',
  'imbalance-rule.c',
  'lock-watch.c',
  'recording-rule.c',
  'rule.c',
  'spark-rule.c',
  'sync-rule.c',
)
