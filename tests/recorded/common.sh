# shellcheck shell=bash
# For tests that ask hecscope-cli about the recordings in tests/logs, which is their working
# folder. A script's argument is the program. It defines functions named test_*, and ends with
# run_tests. Any command that fails in such a function fails that case.

export LC_ALL=C.UTF-8 G_DEBUG=fatal-warnings
export ASAN_OPTIONS=fast_unwind_on_malloc=1 # Only a test's own leaks need whole stacks.
program=$(readlink -f "$1")
scratch=$(mktemp -d)
trap 'rm -r "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch XDG_DATA_HOME=$scratch
cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/../logs" || exit
n_cases=0

fail() {
  printf '%s\n' "$*" | cut -c -2000 >&2
  return 1
}

# Runs the program, and keeps its warnings in $scratch/warnings.
cli() {
  "$program" "$@" 2>"$scratch/warnings" || fail "$* failed: $(<"$scratch/warnings")"
}

# holds CONDITION [JQ-OPTION...]: standard input is JSON that meets a condition of jq.
holds() {
  local json
  json=$(cat)
  [[ $(jq "${@:2}" "def near(\$to; \$by): (. - \$to | fabs) <= \$by; $1" <<<"$json") == true ]] ||
    fail "expected $1 of $(jq --compact-output . <<<"$json")"
}

# These look in standard input for a regular expression.
says() {
  local text
  text=$(cat)
  grep -qEe "$1" <<<"$text" || fail "expected \"$1\" in: $text"
}

never_says() {
  ! grep -Ee "$1" >&2 || fail "did not expect \"$1\""
}

# Prints a file that may be kept compressed.
contents() {
  if [[ -f $1 ]]; then cat "$1"; else zstdcat "$1.zst"; fi
}

# run_case NAME COMMAND...
run_case() {
  (
    set -euo pipefail
    "${@:2}"
  ) >&2
  # shellcheck disable=SC2181 # In a condition, `set -e` would have no effect.
  (($? == 0)) || printf 'not '
  echo "ok $((++n_cases)) $1"
}

run_tests() {
  local name
  for name in $(compgen -A function test_); do
    run_case "${name#test_}" "$name"
  done
  echo "1..$n_cases"
}
