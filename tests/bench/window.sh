# shellcheck shell=bash disable=SC2034,SC2154
# Measurements of real windows for tools/bench, on a display of its own. See measure.sh.

start_display() {
  [[ ! -f $scratch/display ]] || return 0
  Xvfb -displayfd 3 -noreset -screen 0 1920x1080x24 3>"$scratch/display" >/dev/null 2>&1 &
  until [[ -s $scratch/display ]]; do
    kill -0 $!
    sleep 0.1
  done
  DISPLAY=:$(<"$scratch/display")
  export DISPLAY XDG_CONFIG_HOME=$scratch XDG_DATA_HOME=$scratch
  export DBUS_SESSION_BUS_ADDRESS=disabled: GDK_BACKEND=x11 GSETTINGS_BACKEND=memory NO_AT_BRIDGE=1
}

# Hecscope's title holds the log's name from its first drawn timeline.
hecscope_has_drawn() {
  window=$(xdotool search --limit 1 --onlyvisible --name "$(basename "$log")")
}

# ThreadScope gives no sign but the green of its timeline, which lies right of its side bar.
threadscope_has_drawn() {
  local green
  green=$(import -silent -window root -crop 600x300+400+100 miff:- |
    convert - -sample 30x30 -fx 'g > r + 0.1 && g > b + 0.1' -format '%[fx:mean]' info:) || exit
  holds "$green > 0.02"
}

# open_window CHECK INTERVAL COMMAND...: sets $pid and $seconds, once CHECK passes.
open_window() {
  local start=$EPOCHREALTIME deadline=$((SECONDS + peer_seconds))

  "${@:3}" >/dev/null 2>"$scratch/errors" &
  pid=$!
  until "$1"; do
    if ! kill -0 "$pid" 2>/dev/null; then
      say "${*:3} ended before it drew a timeline: $(<"$scratch/errors")"
      exit 1
    elif ((SECONDS > deadline)); then
      capped=yes
      break
    fi
    sleep "$2"
  done
  seconds=$(calc "$EPOCHREALTIME - $start")
}

close_window() {
  mb=$(awk '/^VmHWM/ { print $2 * 1024 / 1e6 }' "/proc/$pid/status")
  kill "$pid"
  wait "$pid" || true
}

launch_hecscope() {
  open_window hecscope_has_drawn 0.01 "$viewer" "$log"
  close_window
}

launch_threadscope() {
  open_window threadscope_has_drawn 0.5 prlimit --data="$peer_bytes" threadscope "$log"
  close_window
}

main_thread_nanoseconds() {
  cut -d ' ' -f 1 "/proc/$pid/task/$pid/schedstat"
}

# The main thread's CPU time for each step. They are far enough apart that GTK merges none.
drag_selection() {
  local step steps=60 before moves=()

  open_window hecscope_has_drawn 0.01 "$viewer" "$log"
  xdotool windowmove "$window" 0 0 windowsize "$window" 1920 1080 \
    mousemove 300 300 sleep 5 mousedown 1
  for ((step = 1; step <= steps; step++)); do
    moves+=(mousemove $((300 + 25 * step)) 300 sleep 0.08)
  done
  before=$(main_thread_nanoseconds)
  xdotool "${moves[@]}"
  seconds=$(calc "($(main_thread_nanoseconds) - $before) / $steps / 1e9")
  xdotool mouseup 1
  close_window
}
