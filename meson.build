project('hecscope', 'c',
  version: '0.1.0',
  license: 'BSD-3-Clause',
  meson_version: '>= 1.0.0',
  default_options: ['buildtype=debugoptimized', 'c_std=c11', 'warning_level=2', 'b_pch=false'],
)

app_id = 'io.github.hecscope.Hecscope'
cc = meson.get_compiler('c')

add_project_arguments('-D_GNU_SOURCE', '-D_DARWIN_C_SOURCE', '-D_FILE_OFFSET_BITS=64', language: 'c')
if get_option('portable')
  add_project_arguments('-DHEC_PORTABLE', language: 'c')
endif
add_project_arguments(cc.get_supported_arguments(
  '-Wno-unused-parameter', # Callbacks take what their caller passes.
  '-Wno-missing-field-initializers',
  '-Wformat=2',
  '-Wimplicit-fallthrough',
  '-Wmissing-prototypes',
  '-Wpointer-arith',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wundef',
  '-Wvla',
  '-Wwrite-strings',
), language: 'c')

if meson.is_subproject() or get_option('writer_only')
  subdir('src/writer')
  subdir_done()
endif

# A newer GLib then deprecates nothing that the oldest needs, and warns of what the oldest lacks.
add_project_arguments(
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  language: 'c',
)

# Only glibc has gettext built in. The dependency is empty there.
gio_dep = [dependency('gio-2.0', version: '>= 2.74'), dependency('intl')]
pangocairo_dep = dependency('pangocairo')
math_dep = cc.find_library('m', required: false)
gtk_dep = dependency('gtk+-3.0', version: '>= 3.24', required: get_option('gui'))

gnome = import('gnome')
i18n = import('i18n')
po_dir = meson.current_source_dir() / 'po'

subdir('po')
subdir('data')
subdir('src')
if get_option('tests')
  subdir('tests')
endif
