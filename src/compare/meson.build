answers_sources += files('budget.c')
