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

# beside_peer WORK RATIO PERCENT ARGUMENT...: runs hecscope-cli on the log. Its target is RATIO
# times the last peer, in PERCENT of the file's size. Either may be empty.
beside_peer() {
  local target='' condition=''

  repeat run_once "$cli" "${@:4}" "$log"
  [[ -z $2 ]] || target="$2×" condition="$seconds <= $2 * $peer"
  if [[ -n $3 ]]; then
    target+="${target:+, }$(format_size "$(calc "$3 / 100 * $log_mb")")"
    condition+="${condition:+ && }$mb <= $3 / 100 * $log_mb"
  fi
  print_slowdown "$1" "$target" "$condition"
}

beside_md5sum() {
  tool_as_peer md5sum md5sum "$log"
  beside_peer "$@"
}

beside_limit() {
  tool_as_peer 'the limit' "$bare_decode" "$log" 2
  beside_peer "$@"
}

sweep_frames() {
  /usr/bin/time --format=%M --output="$scratch/peak" "$frame_bench" "$log" >"$scratch/frames"
  seconds=$(awk '/^worst frame/ { print $3 / 1000 }' "$scratch/frames")
  read_peak
}

row_launch() {
  use_log churn-100m
  start_display
  repeat launch_threadscope
  keep_as_peer ThreadScope
  repeat launch_hecscope
  print_speedup 'Launch to a drawn timeline, 100 MB' 120
}

row_summary() {
  use_log churn-1g
  beside_limit "\`summary\`, 1 GB" 2.3 14 summary
  use_log churn-1g-n1
  beside_limit "\`summary\`, 1 GB of one capability" 2 14 summary
}

row_export() {
  use_log churn-1g
  beside_md5sum "\`export\` of the lanes that need no replay, 1 GB" 0.5 26 export \
    --lanes activity,pauses,capabilities,heap,allocation -o "$scratch/timeline.png"
  beside_md5sum "\`export\` with the lanes of spans and messages, 1 GB" 0.5 26 export \
    -o "$scratch/timeline.png"
}

row_search() {
  use_log churn-1g
  beside_md5sum 'Search for text, 1 GB' 1 '' show -F --grep 'GET /report'
  beside_md5sum 'Search for a regular expression, 1 GB' 1 '' show --grep 'phase [0-9]+'
  beside_limit 'Search for an expression with no fixed text, 1 GB' 30 '' show --grep '[0-9]{12}'
}

row_threads() {
  use_log churn-1g
  beside_limit "\`threads\`, 1 GB" 10 30 threads
}

row_spans() {
  use_log churn-1g
  beside_limit "\`spans\`, 1 GB" 10 30 spans
}

row_findings() {
  use_log churn-1g
  beside_limit "\`findings\`, 1 GB" 12 35 findings
}

explain_spans() {
  seconds=$(/usr/bin/time --format=%M --output="$scratch/peak" "$explain_bench" "$log")
  read_peak
}

row_explain() {
  use_log churn-1g
  repeat explain_spans
  peer_text=''
  print_row "\`explain\` of one span, with the answers cached, 1 GB" '' '100 ms' "$seconds <= 0.1"
}

row_report() {
  local page_mb

  use_log churn-1g
  tool_as_peer "\`findings\`" "$cli" findings "$log"
  repeat run_once "$cli" report -o "$scratch/report.html" "$log"
  page_mb=$(calc "$(stat --format=%s "$scratch/report.html") / 1e6")
  print_slowdown "\`report\`, 1 GB, as a page of $(printf %.1f "$page_mb") MB" \
    '2×, and a page of 5 MB' "$seconds <= 2 * $peer && $page_mb <= 5"
}

row_small_blocks() {
  use_log small-blocks
  beside_md5sum "\`summary\`, 600,000 blocks of three events" 3 '' summary
}

row_hp() {
  use_log bands-1g hp
  beside_md5sum "\`heap\`, a \`.hp\` file of 1 GB" 3 '' heap
}

# print_reading WORK MEGABYTES AT-MOST: the window has read $read_mb, for so many megabytes of log.
print_reading() {
  local measured
  measured=$(format_size "$read_mb")
  peer_text="the log: $(printf %.3g "$2") MB"
  print_row "$1" "$(format_ratio "$read_mb / $2")" "$3×" "$read_mb <= $3 * $2"
}

row_reading() {
  use_log churn-100m
  start_display
  read_to_open
  print_reading 'Bytes read to open the window and every tab, 100 MB' "$log_mb" 2.5
  read_to_follow 80000000 4500000
  print_reading 'Bytes read when 4.5 MB are added to 80 MB' 4.5 8
}

row_follow() {
  use_log churn-1g
  start_display
  follow_growth 400000000
  peer_text=''
  print_row 'Lag when following 5 MB/s, at 400 MB' '' '1 s' "$seconds <= 1"
}

row_show() {
  use_log churn-100m
  repeat run_peer_once ghc-events show "$log"
  keep_as_peer ghc-events
  repeat run_once "$cli" show "$log"
  print_speedup "\`show\`, 100 MB" 25
  use_log churn-1g
  beside_md5sum "\`show\`, 1 GB" '' 21 show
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
