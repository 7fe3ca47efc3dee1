model_dep = eventlog_dep
