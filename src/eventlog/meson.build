eventlog_dep = declare_dependency(include_directories: src_include, dependencies: gio_dep)
