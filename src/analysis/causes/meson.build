answers_sources += files()
