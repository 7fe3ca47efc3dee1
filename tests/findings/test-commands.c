/* findings, check, utilisation, sparks, info, and the spread of pauses. */
#include "bookmarks/bookmarks.h"
#include "cli/runner.h"

#include <hecscope-writer.h>

static void
assert_check (const char *arguments, int status, const char *part)
{
  g_autoptr (CliResult) result = cli_run ("cli check %s", arguments);

  g_assert_cmpint (result->status, ==, status);
  cli_assert_contains (result->out, part);
}

/* By `+RTS -s`, the sample has 58.7% GC time and at most 39.7 MB live. */
static void
test_check (void)
{
  assert_check ("--max-pause 51ms --max-gc 59% --max-live 38M --min-utilisation 30 \"$SAMPLE\"", 0,
                "passed");
  assert_check ("--max-pause 50ms \"$SAMPLE\"", 1, "334.7 ms to 384.8 ms");
  assert_check ("--max-pause 50ms --from 380ms \"$SAMPLE\"", 1, "334.7 ms to 384.8 ms");
  assert_check ("--max-pause 50ms --from 390ms \"$SAMPLE\"", 0, "passed");
  assert_check ("--max-gc 58.5 \"$SAMPLE\"", 1, "BROKEN");
  assert_check ("--max-live 38MB \"$SAMPLE\"", 1, "39.7 MB");
  assert_check ("--min-utilisation 50 \"$SAMPLE\"", 1, "BROKEN");

  g_autoptr (JsonNode) root =
      cli_json ("cli check --json --max-pause 50ms \"$SAMPLE\" || test $? = 1");
  g_assert_false (json_node_get_boolean (cli_json_at (root, "passed")));
  g_assert_cmpint (cli_json_int (root, "budgets.0.from_ns"), ==, 334693863);
  g_assert_cmpint (cli_json_int (root, "budgets.0.value"), ==, 10255 + 50133584);
}

static void
test_check_cannot_answer (void)
{
  g_free (cli_output ("head -c 60000 \"$SAMPLE\" > cut.eventlog"));
  assert_check ("--max-pause 1s cut.eventlog", 1, "UNKNOWN");
  assert_check ("--max-pause 1ms cut.eventlog", 1, "BROKEN");
  assert_check ("--max-live 1GB --from 470ms --to 480ms \"$SAMPLE\"", 1, "not measured");
  if (cli_copy_reference ("ghc-9.0/user-only.eventlog", "user-only.eventlog"))
    assert_check ("--max-gc 100 user-only.eventlog", 1, "+RTS -lg");
}

static void
test_check_copies (void)
{
  g_free (cli_output (
      "head -c 60000 \"$SAMPLE\" > cut.eventlog; cli merge copy cut.eventlog 2> /dev/null"));
  assert_check ("--max-pause 1s copy", 1, "UNKNOWN");

  /* A second process that soon ends does not thin the first one's 58.7% out. */
  g_free (cli_output ("cli merge both \"$SAMPLE\" \"${SAMPLE%/*}/../tests/data/small.eventlog\""));
  assert_check ("--max-gc 58 both", 1, "BROKEN");
  assert_check ("--max-gc 60 both", 0, "passed");
}

/* The first 40,000 bytes hold nothing of capability 1, which leads the 50 ms pause. */
static void
test_unflushed_capability (void)
{
  g_autoptr (JsonNode) root = cli_json (
      "head -c 40000 \"$SAMPLE\" | cli summary --json --from 340ms --to 380ms - 2> /dev/null");

  g_assert_cmpint (cli_json_int (root, "capabilities.0.gc_ns"), ==, 40 * HEC_MS);
  g_assert_cmpint (cli_json_int (root, "capabilities.1.unknown_ns"), ==, 40 * HEC_MS);
  g_assert_true (JSON_NODE_HOLDS_NULL (cli_json_at (root, "gc")));
}

static void
test_usage (void)
{
  cli_assert_fails ("cli check \"$SAMPLE\"", 2, "budget");
  cli_assert_fails ("cli check --max-pause 50 \"$SAMPLE\"", 2, "--max-pause");
  cli_assert_fails ("cli check --max-gc 101 \"$SAMPLE\"", 2, "--max-gc");
  cli_assert_fails ("cli check --max-gc nan \"$SAMPLE\"", 2, "--max-gc");
  cli_assert_fails ("cli check --max-live 1.2.3MB \"$SAMPLE\"", 2, "--max-live");
  cli_assert_fails ("cli utilisation --window 0ms \"$SAMPLE\"", 2, "--window");
  cli_assert_fails ("cli utilisation --window 1s \"$SAMPLE\"", 1, "longer than");
}

static void
test_reports (void)
{
  g_autoptr (JsonNode) findings = cli_json ("cli findings --json \"$SAMPLE\"");
  g_autoptr (JsonNode) percentiles = cli_json ("cli pauses --percentiles --json \"$SAMPLE\"");
  g_autoptr (JsonNode) worst = cli_json ("cli utilisation --window 50ms --json \"$SAMPLE\"");
  g_autoptr (JsonNode) sparks = cli_json ("cli sparks --json \"$SAMPLE\"");
  g_autofree char *histogram = cli_output ("cli pauses --histogram --csv \"$SAMPLE\"");
  g_autofree char *sizes = cli_output ("cli sparks --histogram \"$SAMPLE\"");

  g_assert_cmpstr (json_node_get_string (cli_json_at (findings, "0.kind")), ==, "gc-time");
  g_assert_cmpint (cli_json_int (findings, "1.from_ns"), ==, 334693863);
  g_assert_cmpint (cli_json_int (percentiles, "0.count"), ==, 183);
  g_assert_cmpint (cli_json_int (worst, "0.from_ns"), ==, 334693863);
  g_assert_cmpint (cli_json_int (sparks, "2.capability"), ==, 1);
  cli_assert_contains (histogram, "\n50000000,100000000,1,");
  cli_assert_contains (sizes, "+RTS -lf");
}

static void
test_info (void)
{
  static const char *const formats[] = { "", "--json", "--csv" };
  g_autofree char *path = test_temp_path ("secret.eventlog");
  HecscopeWriter *writer = hecscope_writer_open (path);

  hecscope_environment (writer, (char *[]){ (char *) "TOKEN=hunter2", NULL });
  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_autoptr (CliResult) hidden = cli_run ("cli info %s secret.eventlog", formats[i]);
      g_autoptr (CliResult) shown = cli_run ("cli info --env %s secret.eventlog", formats[i]);
      g_autoptr (CliResult) sample = cli_run ("cli info %s \"$SAMPLE\"", formats[i]);

      g_assert_cmpint (hidden->status, ==, 0);
      g_assert_null (strstr (hidden->out, "hunter2"));
      cli_assert_contains (shown->out, "hunter2");
      cli_assert_contains (sample->out, "./GcHeavy");
      cli_assert_contains (sample->out, "+RTS -lf");
    }
}

static void
test_export_bookmarks (void)
{
  g_autoptr (HecLog) log = test_load_sample ();
  g_autofree char *file = hec_bookmarks_locate (log, NULL);

  g_free (cli_output ("cli export -o plain.png \"$SAMPLE\""));
  g_assert_true (hec_bookmarks_store (file, 100 * HEC_MS, "one name", NULL));
  g_free (cli_output ("cli export -o one.png \"$SAMPLE\" && ! cmp -s plain.png one.png"));
  g_assert_true (hec_bookmarks_store (file, 100 * HEC_MS, "another", NULL));
  g_free (cli_output ("cli export -o other.png \"$SAMPLE\" && ! cmp -s one.png other.png"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/commands/check", test_check);
  g_test_add_func ("/commands/check-cannot-answer", test_check_cannot_answer);
  g_test_add_func ("/commands/check-copies", test_check_copies);
  g_test_add_func ("/commands/unflushed-capability", test_unflushed_capability);
  g_test_add_func ("/commands/usage", test_usage);
  g_test_add_func ("/commands/reports", test_reports);
  g_test_add_func ("/commands/info", test_info);
  g_test_add_func ("/commands/export-bookmarks", test_export_bookmarks);
  return g_test_run ();
}
