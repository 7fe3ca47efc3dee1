# shellcheck shell=bash
# What tools/run, tools/test and .ci/run share: the packages, and the build.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=$(realpath -m -- "${HECSCOPE_BUILD_DIR:-$root/build}")
meson_options=()

say() {
  printf '%s\n' "$*" >&2
}

# Prints the Debian packages that tools/packages lists for the given purposes.
list_packages() {
  awk -v purposes=" $* " 'NF && index(purposes, " " $1 " ") { print $2 }' "$root/tools/packages"
}

is_installed() {
  dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# Installs what is missing for the given purposes. Without apt, it leaves that to name_packages.
install_packages() {
  local package missing=() sudo=()

  command -v apt-get >/dev/null || return 0
  for package in $(list_packages "$@"); do
    is_installed "$package" || missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      say "Packages are missing. As root, run: apt-get install ${missing[*]}"
      return 1
    fi
    sudo=(sudo)
  fi

  say "Installing missing packages with ${sudo[*]:+sudo }apt-get: ${missing[*]}"
  "${sudo[@]}" apt-get update -qq >&2 </dev/null || say "Going on with the old package lists."
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "${missing[@]}" >&2 </dev/null
}

name_packages() {
  command -v apt-get >/dev/null ||
    say "Hecscope needs your system's equivalents of these Debian packages:" \
      "$(list_packages "$@" | paste -sd ' ')"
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
  local again=()
  [[ ! -f $build_dir/build.ninja ]] || again=(--reconfigure)
  quietly meson setup "${again[@]}" "${meson_options[@]}" "$build_dir" "$root"
}
