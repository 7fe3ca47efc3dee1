# shellcheck shell=bash disable=SC2034,SC2154
# Timing for tools/bench. A measurement sets $seconds, $mb (peak resident megabytes) and $capped.

peer_seconds=120
peer_bytes=$((8 << 30))
repeat_seconds=12 # No run is begun after this.

calc() {
  awk "BEGIN { printf \"%.9g\", ($1) }"
}

holds() {
  awk "BEGIN { exit !($1) }"
}

median() {
  printf '%s\n' "$@" | sort -g | awk '{ v[NR] = $1 } END { print v[int(NR / 2) + 1] }'
}

format_time() {
  awk -v s="$1" 'BEGIN { if (s < 0.9995) printf "%.3g ms", s * 1000; else printf "%.3g s", s }'
}

format_size() {
  awk -v mb="$1" 'BEGIN { if (mb < 1000) printf "%.0f MB", mb; else printf "%.2f GB", mb / 1000 }'
}

format_ratio() {
  awk "BEGIN { r = $1; printf r < 10 ? \"%.2f×\" : \"%.0f×\", r }"
}

read_peak() {
  mb=$(calc "$(<"$scratch/peak") * 1024 / 1e6")
}

# run_once COMMAND...
run_once() {
  local start=$EPOCHREALTIME status=0

  /usr/bin/time --quiet --format=%M --output="$scratch/peak" "$@" >/dev/null || status=$?
  seconds=$(calc "$EPOCHREALTIME - $start")
  read_peak
  return "$status"
}

# A peer that is stopped would have taken longer, so its time still bounds the ratio.
run_peer_once() {
  local status=0

  run_once timeout "$peer_seconds" prlimit --data="$peer_bytes" "$@" || status=$?
  case $status in
    0) ;;
    124 | 134 | 251) capped=yes ;; # Out of time, or a Haskell program out of memory.
    *) return "$status" ;;
  esac
}

# repeat MEASUREMENT...: leaves the medians of its runs.
repeat() {
  local run times=() peaks=() deadline=$((SECONDS + repeat_seconds))

  capped=
  for ((run = 0; run < runs && SECONDS < deadline; run++)); do
    "$@"
    times+=("$seconds") peaks+=("$mb")
  done
  seconds=$(median "${times[@]}")
  mb=$(median "${peaks[@]}")
}

# keep_as_peer NAME: sets $peer and $peer_text from the last measurement.
keep_as_peer() {
  peer=$seconds capped_peer=$capped
  peer_text="$1: ${capped:+stopped after }$(format_time "$seconds"), $(format_size "$mb")"
}

declare -A peer_times

# tool_as_peer NAME COMMAND...: as keep_as_peer, but each command is measured only once.
tool_as_peer() {
  local command=${*:2}

  if [[ -z ${peer_times[$command]-} ]]; then
    repeat run_once "${@:2}"
    peer_times[$command]=$seconds
  fi
  peer=${peer_times[$command]}
  peer_text="$1: $(format_time "$peer")"
}

# print_row WORK RATIO TARGET CONDITION: for the last measurement and peer. A row with no
# condition is only reported. $measured, if set, stands in for the time.
print_row() {
  local met=

  if [[ -n $4 ]]; then
    if holds "$4"; then met=yes; else met='**no**'; fi
  fi
  echo "| $1 | ${measured-$(format_time "$seconds")} | $peer_text | $2 | $(format_size "$mb") | $3 | $met |"
}
