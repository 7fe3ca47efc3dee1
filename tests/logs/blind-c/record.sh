#!/bin/bash
# Builds the programs and records the runs in cases.txt, or only those named as arguments.
# GHC90 and GHC96 are the compilers' commands. Any words before the last one are a wrapper,
# which also runs what that compiler builds. Raising the priority needs root.
# Each run's output and +RTS -s summary go to NAME.txt in the build folder, which is ../c.build.
# The machine was busy, so runs that it disturbed, judged by their own timing, were recorded again.
set -euo pipefail
cd "$(dirname "$0")"
here=$PWD
read -ra ghc90 <<< "${GHC90:-ghc-9.0.2}"
read -ra ghc96 <<< "${GHC96:-ghc-9.6.6}"
mkdir -p ../c.build logs
cp -pr programs ../c.build/
cd ../c.build

# The arguments are the executable's name, its main module, and then the compiler's command.
build() {
  local name=$1 main=$2
  shift 2
  [[ $name -nt programs/$main.hs && $name -nt programs/Common.hs ]] ||
    nice "$@" -v0 -O1 -rtsopts -iprograms -outputdir "obj-$main" "programs/$main.hs" -o "$name"
}
build app96 Modern "${ghc96[@]}" -threaded &
modern=$!
build app90 Classic "${ghc90[@]}" -eventlog -threaded
build app90-seq Classic "${ghc90[@]}" -eventlog
wait $modern
build app96-seq Modern "${ghc96[@]}"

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
  mv "$exe.eventlog" "$name.eventlog"
  zstd -q -19 -f "$name.eventlog" -o "$here/logs/$name.eventlog.zst"
done 3< "$here/cases.txt"
