# shellcheck shell=bash
# What the scripts in tools/ share: the packages, and the build. This file, tools/run and tools/test
# keep to what the bash 3.2 of macOS can do.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=${HECSCOPE_BUILD_DIR:-$root/build}
[[ $build_dir == /* ]] || build_dir=$PWD/$build_dir
meson_options=()

say() {
  printf '%s\n' "$*" >&2
}

have() {
  command -v "$1" >/dev/null
}

# list_packages COLUMN PURPOSE...: prints names from a column of tools/packages.
list_packages() {
  awk -v column="$1" -v purposes=" ${*:2} " '
    index(purposes, " " $1 " ") && NF >= column && $column != "-" && !seen[$column]++ {
      print $column
    }' "$root/tools/packages"
}

is_installed() {
  dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# An environment made from environment.yml has all that the build needs.
is_in_conda() {
  [[ -f ${CONDA_PREFIX-}/lib/pkgconfig/gtk+-3.0.pc && -n ${CONDA_PREFIX-} ]]
}

# Asks a question if there is a terminal to answer it. Otherwise the answer is yes.
agrees() {
  local answer
  [[ -t 0 && -t 2 ]] || return 0
  read -rp "$1 [Y/n] " answer && [[ $answer == '' || $answer == [Yy]* ]]
}

# Installs what is missing for the given purposes. Without apt, it leaves that to name_packages.
install_packages() {
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get)

  have apt-get && have dpkg-query && ! is_in_conda || return 0
  for package in $(list_packages 2 "$@"); do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! have sudo; then
      say "Packages are missing. As root, run: apt-get install ${missing[*]}"
      say "Without root, see docs/install.md."
      return 1
    fi
    apt=(sudo "${apt[@]}")
  fi

  say "These packages are missing: ${missing[*]}"
  if ! agrees "Install them with apt-get?"; then
    say "Going on without them."
    return 0
  fi
  "${apt[@]}" update -qq >&2 </dev/null || say "Going on with the old package lists."
  "${apt[@]}" install -qq --yes --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# Says how to install the packages for the given purposes, after a build could not be set up.
name_packages() {
  local command column

  if have dnf; then
    command='sudo dnf install' column=3
  elif have pacman; then
    command='sudo pacman -S --needed' column=4
  elif have apt-get; then
    command='sudo apt-get install' column=2
  elif have brew || [[ $OSTYPE == darwin* ]]; then
    command='brew install' column=5
  else
    say "Hecscope needs your system's equivalents of these Debian packages:" \
      "$(list_packages 2 "$@" | paste -sd ' ' -)"
    return
  fi
  say "To install what Hecscope needs, run:"
  say "  $command $(list_packages "$column" "$@" | paste -sd ' ' -)"
}

# Runs a command, showing its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1 </dev/null) && return
  say "$output"
  return 1
}

# Sets up the build folder, or has it look again for tools.
configure() {
  local command=(meson setup)
  [[ ! -f $build_dir/build.ninja ]] || command+=(--reconfigure)
  quietly "${command[@]}" ${meson_options[@]+"${meson_options[@]}"} "$build_dir" "$root"
}
