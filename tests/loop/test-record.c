/* `record`, with a stand-in for a Haskell program. */
#include "cli/runner.h"

#define WHOLE(log) "cmp \"$SAMPLE\" " log
#define AWAIT_READY "until test -e ready; do sleep 0.02; done; sleep 0.1; "

/* @script finds the stand-in as ./program. */
static CliResult *
run (const char *script)
{
  return cli_run ("cp -f '%s' program; %s", STAND_IN, script);
}

static void
assert_prints (const char *script, const char *expected)
{
  g_autoptr (CliResult) result = run (script);

  g_assert_cmpstr (result->out, ==, expected);
  g_assert_cmpint (result->status, ==, 0);
}

/* The program's `main` must not have run. */
static void
assert_refused (const char *script, const char *advice)
{
  g_autoptr (CliResult) result = run (script);
  g_autofree char *runs = test_temp_path ("runs");

  g_assert_cmpint (result->status, ==, 1);
  cli_assert_contains (result->err, advice);
  g_assert_false (g_file_test (runs, G_FILE_TEST_EXISTS));
}

static void
test_passes_through (void)
{
  assert_prints ("echo hello | cli record -- ./program cat && " WHOLE ("program.eventlog"),
                 "hello\n");
  assert_prints ("cat runs", "x");
  assert_prints ("cli record -o log -- ./program fail 2>&1; echo $?; " WHOLE ("log"), "3\n");
  assert_prints ("echo text > in; cli record --input in -- ./program cat", "text\n");
}

static void
test_arguments (void)
{
  assert_prints ("mv program 'my program'; cli record -o 'a b' -- './my program' arguments "
                 "'$HOME; x' '' -o --json && " WHOLE ("'a b'"),
                 "[arguments][$HOME; x][][-o][--json]");
  assert_prints ("cli record -o a -- ./program arguments --RTS +RTS x && " WHOLE ("a"),
                 "[arguments][+RTS][x]");
  assert_prints ("cli record -o b -- ./program arguments -- +RTS x && " WHOLE ("b"),
                 "[arguments][--][+RTS][x]");
  assert_prints ("cli record -o c -- ./program arguments +RTS -olother && " WHOLE ("c"),
                 "[arguments]");
  assert_prints ("cli record -o d ./program arguments -o e --heap && " WHOLE ("d"),
                 "[arguments][-o][e][--heap]");
  assert_prints ("cli record -- env A=b nice ./program arguments && " WHOLE ("program.eventlog"),
                 "[arguments]");
}

static void
test_flags (void)
{
  assert_prints ("cli record --heap --rts '+RTS -N2 -A8m' -- ./program flags +RTS -A1m | "
                 "sed 's/-ol[^]]*/-ol/'",
                 "[-A1m][-l][-hT][-N2][-A8m][-ol]");
  assert_prints ("GHC_WAY=rts_p cli record --heap --rts -l-agu -- ./program flags | "
                 "sed 's/-ol[^]]*/-ol/'",
                 "[-hc][-l-agu][-ol]");

  /* GHC 8.6 has no -ol. */
  assert_prints (
      "GHC_VERSION=8.6.5 GHC_WAY=rts_l cli record -o old -- ./program flags && " WHOLE ("old"),
      "[-l]");
}

static void
test_through_environment (void)
{
  assert_prints (
      "RTSOPTS=ignore cli record -o 'a b' -- ./program arguments +RTS && " WHOLE ("'a b'"),
      "[arguments][+RTS]");
  assert_prints ("printf '#!/bin/sh\\ncd /tmp && cd - > /dev/null && ./program \"$@\"' > script; "
                 "chmod +x script; cli record -o c -- ./script arguments && " WHOLE ("c"),
                 "[arguments]");
  assert_prints ("cat runs", "xx");
}

static void
test_refusals (void)
{
  assert_refused ("GHC_VERSION=9.0.2 cli record -- ./program", "ghc -eventlog -rtsopts");
  assert_refused ("RTSOPTS=some cli record --heap -- ./program", "ghc -rtsopts");
  assert_refused ("GHC_WAY=rts_v cli record --rts -N2 -- ./program", "ghc -threaded");
  assert_refused ("GHC_WAY=rts_v cli record --rts --eventlog-flush-interval=1 -- ./program",
                  "corrupt");
  assert_refused ("GHC_VERSION=9.0.2 GHC_WAY=rts_l cli record --rts -hi -- ./program", "GHC 9.2");
  assert_refused ("cli record --heap -- ./program +RTS -xn", "non-moving");
  assert_refused ("cli record -- touch runs", "not a Haskell program");
  assert_refused ("cli record -- program", "./program");
  assert_refused ("cli record -- ./missing", "no program");
  assert_refused ("cli record --input missing -- ./program", "missing");
  assert_refused ("cli record -o missing/log -- ./program", "missing/log");
  assert_refused ("cli record -- cabal run -v0 server -- 'a b'",
                  "\"$(cabal list-bin server)\" 'a b'");
  assert_refused ("cli record -- stack exec -- server -x", "\"$(stack exec -- which server)\" -x");
  assert_refused ("printf '#!/bin/sh\\ntouch runs; cabal run x' > script; chmod +x script; "
                  "cli record -- ./script",
                  "cabal list-bin");
  cli_assert_fails ("cli record", 2, "PROGRAM");
  cli_assert_fails ("cli record --repeat 0 -- ./program", 2, "--repeat");
}

static void
test_keeps_files (void)
{
  assert_refused ("cli record -o program -- ./program", "being read");
  assert_refused ("echo data > in; cli record -o in -- ./program ./in", "being read");
  assert_refused ("cli record -o in --input in -- ./program", "being read");
  assert_refused ("printf '#!/bin/sh\\n' > script; chmod +x script; cli record -o in -- ./script",
                  "wrote no log");
  assert_prints ("cat in; ls -A", "data\nin\nprogram\nscript\n");

  /* Whoever has the earlier log open can go on reading it. */
  assert_prints ("exec 3< in; cli record -o in -- ./program; cat <&3; " WHOLE ("in"), "data\n");
}

static void
test_repeat (void)
{
  assert_prints ("echo a > in; cli record --repeat 3 -o out -- ./program cat < in; ls out",
                 "a\na\na\nrun-1.eventlog\nrun-2.eventlog\nrun-3.eventlog\n");
  assert_prints ("echo a | cli record --repeat 2 -o out -- ./program cat 2>&1 | grep -c -e --input",
                 "1\n");
  cli_assert_fails ("cli record --repeat 2 --input <(echo a) -- ./program cat", 1, "only once");
  assert_prints ("touch out/notes; cli record --repeat 2 -o out -- ./program; ls out",
                 "notes\nrun-1.eventlog\nrun-2.eventlog\n");
  assert_prints ("cli record --repeat 5 -o failed -- ./program fail; echo $?; ls failed",
                 "3\nrun-1.eventlog\n");
}

/* With `set -m`, the job has a process group of its own, as one in a terminal has. A shell ends its
 * own script when such a job dies of SIGINT, unless it has a trap. */
static void
assert_signal (const char *kill, const char *expected)
{
  g_autofree char *script =
      g_strconcat ("rm -f ready; set -m; \"$CLI\" record -o log -- ./program serve & set +m; trap "
                   ": INT; " AWAIT_READY,
                   kill, "; wait $!; echo $?; cmp -s \"$SAMPLE\" log && echo whole; true", NULL);

  assert_prints (script, expected);
}

static void
test_signals (void)
{
  assert_signal ("kill -INT $!", "130\nwhole\n");
  assert_signal ("kill -INT -- -$!", "130\nwhole\n");
  assert_signal ("kill -INT $! -$!", "130\nwhole\n");
  assert_signal ("kill -TERM $!", "143\n");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/record/passes-through", test_passes_through);
  g_test_add_func ("/record/arguments", test_arguments);
  g_test_add_func ("/record/flags", test_flags);
  g_test_add_func ("/record/through-environment", test_through_environment);
  g_test_add_func ("/record/refusals", test_refusals);
  g_test_add_func ("/record/keeps-files", test_keeps_files);
  g_test_add_func ("/record/repeat", test_repeat);
  g_test_add_func ("/record/signals", test_signals);
  return g_test_run ();
}
