#!/bin/bash
# Builds the programs and records the runs in cases.txt, or only those named as arguments.
# GHC90 and GHC96 are the compilers' commands. Any words before the last one are a wrapper,
# which also runs what that compiler builds. Raising the priority needs root.
# Each run's output and +RTS -s summary go to build/NAME.txt.
set -euo pipefail
cd "$(dirname "$0")"
read -ra ghc90 <<< "${GHC90:-ghc-9.0.2}"
read -ra ghc96 <<< "${GHC96:-ghc-9.6.6}"
mkdir -p build logs
cp -pr programs build/
cd build

# The arguments are the executables' name and then the compiler's command.
build() {
  local name=$1
  shift
  local flags=(-v0 -O1 -rtsopts -iprograms -outputdir "obj-$name" programs/Main.hs programs/*.c)
  nice "$@" "${flags[@]}" -threaded -o "$name"
  nice "$@" "${flags[@]}" -o "$name-seq"
}
build app90 "${ghc90[@]}" -eventlog
build app96 "${ghc96[@]}"

while read -r name exe priority rest <&3; do
  [[ -z $name || $name == \#* ]] && continue
  [[ $# -eq 0 || " $* " == *" $name "* ]] || continue
  read -ra args <<< "$rest"
  if [[ $exe == app90* ]]; then wrapper=("${ghc90[@]:0:${#ghc90[@]}-1}"); else wrapper=("${ghc96[@]:0:${#ghc96[@]}-1}"); fi
  # Linux applies nice only within a session, so a niced run gets its own session, at the same level.
  if [[ $priority == chrt ]]; then
    boost=(chrt -r 10)
  else
    boost=(setsid -w bash -c 'echo -20 > /proc/self/autogroup; exec nice -n -20 "$@"' -)
  fi
  "${wrapper[@]}" timeout 20 "${boost[@]}" env -i "./$exe" "${args[@]}" -l -s > "$name.txt" 2>&1
  nice zstd -q -19 -f --rm "$exe.eventlog" -o "../logs/$name.eventlog.zst"
done 3< ../cases.txt
