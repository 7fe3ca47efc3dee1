# Builds and runs Hecscope without root, on Linux or macOS. See docs/install.md.
name: hecscope
channels:
  - conda-forge
  - nodefaults
dependencies:
  - adwaita-icon-theme
  - c-compiler
  - gettext
  - glib
  - gtk3
  - jq
  - json-glib
  - meson
  - ninja
  - pcre2
  - pkg-config
  - sqlite
  - zstd

  # pkg-config needs the files of these, since GTK's libraries name them.
  - expat
  - zlib
