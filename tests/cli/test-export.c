#include "config.h"

#include "cli/runner.h"

static void
assert_prints (const char *script, const char *expected)
{
  g_autofree char *out = cli_output (script);

  g_assert_cmpstr (out, ==, expected);
}

static void
test_formats (void)
{
  /* A PNG's width is the big-endian number at byte 16. */
  assert_prints ("cli export -o a.PNG --width 500 --scale 2 \"$SAMPLE\" && echo $(od -An -j16 -N4 "
                 "-tu4 --endian=big a.PNG)",
                 "1000\n");
  assert_prints ("cli export -o a.svg --theme dark \"$SAMPLE\" && grep -c '</svg>' a.svg", "1\n");
  assert_prints ("cli export -o a.pdf --theme print \"$SAMPLE\" && head -c 4 a.pdf", "%PDF");
}

static void
test_pause_is_chosen_within_the_range (void)
{
  assert_prints ("cli export -o first.png --pause 1 \"$SAMPLE\" &&"
                 "cli export -o same.png --pause 1 --from 334ms --to 335ms \"$SAMPLE\" &&"
                 "cli export -o other.png --pause 1 --to 334ms \"$SAMPLE\" &&"
                 "cmp first.png same.png && ! cmp -s first.png other.png",
                 "");
}

static void
test_height_and_lanes (void)
{
  assert_prints ("height () { cli export -o a.png \"$@\" \"$SAMPLE\" &&"
                 "  od -An -j20 -N4 -tu4 --endian=big a.png; };"
                 "echo $(height --height 777);"
                 "few=$(height --lanes pauses,heap); all=$(height);"
                 "test $few -lt $all -a $all -lt $(height --findings) &&"
                 "test $all -lt $(height --rows threads) -a $all -lt $(height --highlight gc) &&"
                 "test $all -lt $(height --pause 1) -a $all -eq $(height --pause 1 --no-callout) &&"
                 "test $all -lt $(height --select 100ms..200ms)",
                 "777\n");
}

static void
test_time_span (void)
{
  assert_prints ("cli export -o a.png --from 100ms --time-span 50ms \"$SAMPLE\" &&"
                 "cli export -o b.png --from 100ms --to 150ms \"$SAMPLE\" && cmp a.png b.png &&"
                 "cli export -o a.png --time-span 2s \"$SAMPLE\" &&"
                 "cli export -o b.png --time-span 3s \"$SAMPLE\" && ! cmp -s a.png b.png",
                 "");
}

static void
test_refusals (void)
{
  cli_assert_fails ("cli export \"$SAMPLE\"", 2, "-o FILE");
  cli_assert_fails ("cli export -o a.gif \"$SAMPLE\"", 2, "a.gif");
  cli_assert_fails ("cli export -o a.png --width 1000000 \"$SAMPLE\"", 2, "32");
  cli_assert_fails ("cli export -o a.png --theme pink \"$SAMPLE\"", 2, "dark");
  cli_assert_fails ("cli export -o a.png --pause 0 \"$SAMPLE\"", 2, "from 1");
  cli_assert_fails ("cli export -o a.png --pause 184 \"$SAMPLE\"", 1, "183 pauses");
  cli_assert_fails ("cli export -o absent/a.png \"$SAMPLE\"", 1, "absent/a.png");
  cli_assert_fails ("cli export -o a.png --lanes pink \"$SAMPLE\"", 2, "activity, pauses");
  cli_assert_fails ("cli export -o a.png --highlight pink \"$SAMPLE\"", 2, "no-work");
  cli_assert_fails ("cli export -o a.png --select 2ms..1ms \"$SAMPLE\"", 2, "in order");
  cli_assert_fails ("cli export -o a.png --select 8s..9s \"$SAMPLE\"", 2, "outside");
  cli_assert_fails ("cli export -o a.png --height 50 \"$SAMPLE\"", 1, "at least");
  cli_assert_fails ("cli export -o a.png --span absent \"$SAMPLE\"", 1, "no span “absent”");
  assert_prints ("ls -A", "");

  cli_copy_reference ("ecosystem/profiles/9.10-p.prof", "a.prof");
  cli_assert_fails ("cli export -o a.png a.prof", 1, "flame graph");
}

static void
test_never_over_the_log (void)
{
  cli_assert_fails ("cp \"$SAMPLE\" log; ln -s log a.png; cli export -o a.png log", 1,
                    "being read");
  cli_assert_fails ("ln log b.png; cli export -o b.png log", 1, "being read");
  assert_prints ("cmp log \"$SAMPLE\"", "");
}

static void
test_whole_or_not_at_all (void)
{
  cli_assert_fails ("echo old > a.png; ulimit -f 4; cli export -o a.png \"$SAMPLE\"", 1,
                    "too large");
  assert_prints ("ls -A; cat a.png", "a.png\nold\n");
}

static void
test_link_and_mode_are_kept (void)
{
  assert_prints ("touch real; chmod 640 real; ln -s real a.pdf; cli export -o a.pdf \"$SAMPLE\" && "
                 "stat -c %a real && head -c 4 real",
                 "640\n%PDF");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/export/formats", test_formats);
  g_test_add_func ("/export/pause-within-the-range", test_pause_is_chosen_within_the_range);
  g_test_add_func ("/export/height-and-lanes", test_height_and_lanes);
  g_test_add_func ("/export/time-span", test_time_span);
  g_test_add_func ("/export/refusals", test_refusals);
  g_test_add_func ("/export/never-over-the-log", test_never_over_the_log);
  g_test_add_func ("/export/whole-or-not-at-all", test_whole_or_not_at_all);
  g_test_add_func ("/export/link-and-mode-are-kept", test_link_and_mode_are_kept);
  return g_test_run ();
}
