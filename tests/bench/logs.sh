# shellcheck shell=bash disable=SC2034,SC2154
# The logs that tools/bench reads: recorded with GHC where it can, and otherwise generated.

declare -A recipes=(
  # Megabytes, then the command that writes it to the path added after.
  [churn-10m]='10 record_churn 35000 4'
  [churn-100m]='100 record_churn 350000 4'
  [churn-1g]='1000 record_churn 3500000 4'
  [churn-1g-n1]='1000 record_churn 3500000 1'
  [small-blocks]='50 write_small_blocks'
  [bands-1g]='1000 write_hp'
  [generated-1g]='1000 generate_log --size 1G'
  [generated-10g]='10000 generate_log --size 10G'
  [caps-256]='1000 generate_log --size 1G --caps 256'
  [one-busy]='1000 generate_log --size 1G --one-busy'
  [collections]='2000 generate_log --collections 2000000'
  [heap-profile]='700 generate_log --size 20M --bands 20000 --censuses 1000'
)

record_churn() {
  [[ -x $scratch/Churn ]] || quietly ghc -O -threaded -eventlog -rtsopts -outputdir "$scratch" \
    -o "$scratch/Churn" "$root/tests/bench/Churn.hs"
  "$scratch/Churn" "$1" +RTS "-N$2" -A4m -l "-ol$3" >&2
}

write_small_blocks() {
  "$small_blocks" "$1"
}

# 12,000 censuses of 2,000 bands, with labels as long as a real program's. GHC ends with an empty one.
write_hp() {
  awk 'BEGIN {
    print "JOB \"bench\"\nDATE \"Thu Jan  1 00:00 2026\""
    print "SAMPLE_UNIT \"seconds\"\nVALUE_UNIT \"bytes\""
    for (census = 1; census <= 12000; census++) {
      printf "BEGIN_SAMPLE %f\n", census / 10
      for (band = 0; band < 2000; band++)
        printf "bench-1.0:Data.Module%03d.Type%04d\t%d\n", band / 20, band, 1e6 + 8 * int(rand() * 1e6)
      printf "END_SAMPLE %f\n", census / 10
    }
    print "BEGIN_SAMPLE 1200.1\nEND_SAMPLE 1200.1"
  }' >"$1"
}

generate_log() {
  "$generate" "${@:1:$#-1}" -o "${!#}"
}

make_log() {
  local recipe free
  read -ra recipe <<<"${recipes[$1]}"
  free=$(df --output=avail --block-size=MB "$logs" | tr -dc 0-9)
  if ((free < recipe[0] + 1000)); then
    say "$log needs ${recipe[0]} MB and 1000 to spare, but $logs has $free MB free."
    exit 1
  fi
  say "Making $log"
  "${recipe[@]:1}" "$log.part"
  mv "$log.part" "$log"
  sync "$log"
}

# use_log NAME [ENDING]: sets $log and $log_mb, and brings the file into the page cache.
use_log() {
  log=$logs/$1.${2:-eventlog}
  [[ -f $log ]] || make_log "$1"
  log_mb=$(calc "$(stat --dereference --format=%s "$log") / 1e6")
  cat "$log" >/dev/null
}
