scratch = meson.current_build_dir() / 'home'

# Nothing of the user's desktop takes part.
window_env = {
  'ASAN_OPTIONS': 'fast_unwind_on_malloc=1', # Whole stacks make GTK six times as slow.
  'DBUS_SESSION_BUS_ADDRESS': 'disabled:',
  'GDK_BACKEND': 'x11',
  'GDK_SCALE': '1',
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'GTK_THEME': 'Adwaita',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  'NO_AT_BRIDGE': '1',
  'XDG_CACHE_HOME': scratch / 'cache',
  'XDG_CONFIG_HOME': scratch / 'config',
  'XDG_DATA_HOME': scratch / 'data',
}

# GTK's file chooser leaks, and short stacks are too short to suppress that alone.
chooser_env = {'ASAN_OPTIONS': 'fast_unwind_on_malloc=1:detect_leaks=0'}

xvfb_run = find_program('xvfb-run', required: false)

window_test_args = [
  '-DDEMO_FOLDER="@0@"'.format(meson.project_build_root() / 'src' / 'demos'),
  stand_in_arg,
]
window_test_deps = [app_dep, profile_fixture_dep, script_dep, test_support_dep, writer_dep]
driver = static_library('driver', 'driver.c',
  c_args: window_test_args,
  dependencies: window_test_deps,
)

foreach name : [
  'access',
  'causes',
  'pictures',
  'profile-tabs',
  'runs',
  'runtimes',
  'threads',
  'follow',
  'save',
  'selection',
  'settings',
  'window',
]
  program = executable('test-' + name, 'test-@0@.c'.format(name),
    c_args: window_test_args,
    dependencies: window_test_deps,
    link_with: driver,
  )
  if xvfb_run.found()
    test(name, xvfb_run,
      args: ['-a', '-s', '-screen 0 1024x600x24', program, test_options['args']],
      depends: [demo_exe, stand_in],
      env: name in ['pictures', 'runs', 'save'] ? window_env + chooser_env : window_env,
      is_parallel: false, # Two would race for a display.
      protocol: test_options['protocol'],
      timeout: test_options['timeout'],
      suite: 'app',
    )
  else
    test(name, find_program('sh'), args: ['-c', 'echo needs xvfb-run; exit 77'], suite: 'app')
  endif
endforeach
