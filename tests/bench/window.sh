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

# Asking again and again would take a core from a launch, so this waits for the display's events.
launch_hecscope() {
  local events listener watcher line start

  exec {events}< <(exec stdbuf -oL xev -root -event substructure)
  listener=$!
  sleep 0.2
  start=$EPOCHREALTIME
  "$viewer" "$log" >/dev/null 2>"$scratch/errors" &
  pid=$!
  until [[ ${line-} == MapNotify* ]]; do
    read -r -t "$peer_seconds" -u "$events" line
  done
  read -r -u "$events" _ _ _ window _
  exec {watcher}< <(exec stdbuf -oL xprop -spy -id "${window%,}" _NET_WM_NAME)
  until [[ $line == *"${log##*/}"* ]]; do
    read -r -t "$peer_seconds" -u "$watcher" line
  done
  seconds=$(calc "$EPOCHREALTIME - $start")
  kill "$listener" $!
  exec {events}<&- {watcher}<&-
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

megabytes_read() {
  awk '/^rchar/ { print $2 / 1e6 }' "/proc/$pid/io"
}

processor_ticks() {
  awk '{ print $14 + $15 }' "/proc/$pid/stat"
}

# Waits until the window has been idle for two seconds, and sets $seconds to how long it was busy
# before that. A tick or two in a tenth of a second is only its timers.
wait_for_rest() {
  local start=$EPOCHREALTIME before ticks quiet=0

  seconds=0
  ticks=$(processor_ticks)
  while ((quiet++ < 20)); do
    sleep 0.1
    before=$ticks ticks=$(processor_ticks)
    ((ticks - before <= 2)) || quiet=0 seconds=$(calc "$EPOCHREALTIME - $start")
  done
}

# Sets $read_mb, as does the next.
read_to_open() {
  local tab

  open_window hecscope_has_drawn 0.01 "$viewer" "$log"
  xdotool windowfocus --sync "$window"
  for tab in {1..9}; do
    xdotool key "alt+$tab"
    wait_for_rest
  done
  read_mb=$(megabytes_read)
  close_window
}

# follow_copy BYTES: follows a copy of the log's start, which append_to_copy then extends.
follow_copy() {
  copy=$scratch/${log##*/}
  head --bytes="$1" "$log" >"$copy"
  open_window hecscope_has_drawn 0.01 "$viewer" --follow "$copy"
  wait_for_rest
}

append_to_copy() {
  local size

  size=$(stat --format=%s "$copy")
  dd if="$log" iflag=skip_bytes skip="$size" bs="$1" count=1 status=none >>"$copy"
}

# read_to_follow BYTES ADDED
read_to_follow() {
  local before

  follow_copy "$1"
  before=$(megabytes_read)
  append_to_copy "$2"
  wait_for_rest
  read_mb=$(calc "$(megabytes_read) - $before")
  close_window
}

# follow_growth BYTES: the lag is how long the window goes on working after the last write.
follow_growth() {
  local step

  follow_copy "$1"
  for ((step = 0; step < 50; step++)); do
    sleep 0.2
    append_to_copy 1000000
  done
  wait_for_rest
  close_window
  rm "$copy"
}
