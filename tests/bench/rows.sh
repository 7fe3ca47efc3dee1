# shellcheck shell=bash disable=SC2034,SC2154
# The rows of tools/bench, with their targets.

print_slowdown() {
  print_row "$1" "$(format_ratio "$seconds / $peer")" "${2-}" "${3-}"
}

# print_speedup WORK AT-LEAST
print_speedup() {
  print_row "$1" "${capped_peer:+over }$(format_ratio "$peer / $seconds") as fast" \
    "$2× as fast" "$peer / $seconds >= $2"
}

# beside_md5sum WORK RATIO PERCENT ARGUMENT...: its target is RATIO times md5sum, in 64 MB plus
# PERCENT of the file. Either may be empty.
beside_md5sum() {
  local limit target='' condition=''

  md5sum_as_peer
  repeat run_once "$cli" "${@:4}" "$log"
  [[ -z $2 ]] || target="$2×" condition="$seconds <= $2 * $peer"
  if [[ -n $3 ]]; then
    limit=$(calc "64 + $3 / 100 * $log_mb")
    target+="${target:+, }$(format_size "$limit")" condition+="${condition:+ && }$mb <= $limit"
  fi
  print_slowdown "$1" "$target" "$condition"
}

sweep_frames() {
  /usr/bin/time --format=%M --output="$scratch/peak" "$frame_bench" "$log" >"$scratch/frames"
  seconds=$(awk '/^worst frame/ { print $3 / 1000 }' "$scratch/frames")
  mb=$(calc "$(<"$scratch/peak") * 1024 / 1e6")
}

row_launch() {
  use_log churn-100m
  start_display
  repeat launch_threadscope
  keep_as_peer ThreadScope
  repeat launch_hecscope
  print_speedup 'Launch to a drawn timeline, 100 MB' 100
}

row_summary() {
  use_log churn-1g
  beside_md5sum "\`summary\`, 1 GB" 0.3 15 summary
}

row_export() {
  use_log churn-1g
  beside_md5sum "\`export\` to PNG, 1 GB" 0.5 20 export -o "$scratch/timeline.png"
}

row_search() {
  use_log churn-1g
  beside_md5sum 'Search for text, 1 GB' 1 '' show -F --grep 'GET /report'
  beside_md5sum 'Search for a regular expression, 1 GB' 1 '' show --grep 'phase [0-9]+'
  beside_md5sum 'Search for an expression with no fixed text, 1 GB' '' '' show --grep '[0-9]{12}'
}

row_threads() {
  use_log churn-1g
  beside_md5sum "\`threads\`, 1 GB" 2 50 threads
}

row_spans() {
  use_log churn-1g
  beside_md5sum "\`spans\`, 1 GB" 2 50 spans
}

row_show() {
  use_log churn-100m
  repeat run_peer_once ghc-events show "$log"
  keep_as_peer ghc-events
  repeat run_once "$cli" show "$log"
  print_speedup "\`show\`, 100 MB" 25
  use_log churn-1g
  beside_md5sum "\`show\`, 1 GB" '' 15 show
}

row_frame() {
  use_log churn-10m
  repeat sweep_frames
  keep_as_peer '10 MB'
  use_log churn-1g
  repeat sweep_frames
  print_slowdown 'Worst frame, 1 GB' '8 ms, 2×' "$seconds <= 0.008 && $seconds <= 2 * $peer"
  use_log caps-256
  repeat sweep_frames
  print_slowdown 'Worst frame, 1 GB of 256 capabilities' '16 ms' "$seconds <= 0.016"
  use_log collections
  repeat sweep_frames
  print_slowdown 'Worst frame, 2 million collections'
}

row_drag() {
  start_display
  use_log churn-10m
  drag_selection
  peer=$seconds peer_text="10 MB: $(format_time "$seconds")"
  use_log churn-1g
  drag_selection
  print_slowdown 'A step of dragging a selection, 1 GB' '16.7 ms' "$seconds <= 1 / 60"
}

row_cores() {
  local cores
  mapfile -t cores < <(lscpu --online --parse=cpu,core | awk -F , '!/^#/ && !seen[$2]++ { print $1 }')
  if ((${#cores[@]} < 2)); then
    say "There is only one core, so two are not measured."
    return
  fi

  use_log churn-1g
  repeat run_once taskset -c "${cores[0]}" "$cli" summary "$log"
  keep_as_peer 'one core'
  repeat run_once taskset -c "${cores[0]},${cores[1]}" "$cli" summary "$log"
  print_speedup "\`summary\` on two cores, 1 GB" 1.7
}

row_one_busy() {
  use_log one-busy
  beside_md5sum "\`summary\`, 1 GB with one busy capability" '' '' summary
}

row_collections() {
  use_log collections
  beside_md5sum "\`summary\`, 2 million collections in $(format_size "$log_mb")" '' '' summary
}

row_profile() {
  use_log heap-profile
  beside_md5sum "\`heap\`, 20,000 bands in 1,000 censuses" '' '' heap
}

row_scale() {
  # The first run is slower, and must not be the median of only two.
  local small_mb repeat_seconds=40

  use_log generated-1g
  repeat run_once "$cli" summary "$log"
  keep_as_peer '1 GB'
  small_mb=$mb
  use_log generated-10g
  repeat run_once "$cli" summary "$log"
  print_slowdown "\`summary\`, 10 GB" '12×, and 10× the memory' \
    "$seconds <= 12 * $peer && $mb <= 10 * $small_mb"
}
