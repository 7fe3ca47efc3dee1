/* `compare`, and the budgets of `check` on spans, allocation and causes. */
#include "cli/runner.h"

static JsonNode *
compare (const char *arguments)
{
  g_autofree char *script = g_strdup_printf ("cd \"$LOGS\"; cli compare --json %s", arguments);

  return cli_json (script);
}

/* Returns: (nullable) */
static JsonObject *
find_row (JsonNode *root, const char *metric, const char *label)
{
  JsonArray *rows = json_node_get_array (root);

  for (guint i = 0; i < json_array_get_length (rows); i++)
    {
      JsonObject *row = json_array_get_object_element (rows, i);

      if (g_str_equal (json_object_get_string_member (row, "metric"), metric) &&
          g_strcmp0 (json_object_get_string_member (row, "label"), label) == 0)
        return row;
    }
  return NULL;
}

static const char *
get_text (JsonNode *root, const char *metric, const char *label, const char *key)
{
  return json_object_get_string_member (find_row (root, metric, label), key);
}

static gint64
get_number (JsonNode *root, const char *metric, const char *label, const char *key)
{
  return json_object_get_int_member (find_row (root, metric, label), key);
}

static void
assert_says (const char *arguments, int status, const char *part)
{
  g_autoptr (CliResult) result = cli_run ("cd \"$LOGS\"; cli %s 2>&1", arguments);

  cli_assert_contains (result->out, part);
  g_assert_cmpint (result->status, ==, status);
}

static void
test_repeated_runs (void)
{
  g_autoptr (JsonNode) root = compare ("diagnosis/compare-{a,regressed}");

  g_assert_cmpstr (get_text (root, "allocated_bytes", NULL, "verdict"), ==, "worse");
  g_assert_cmpstr (get_text (root, "span_p50_ns", "decode", "verdict"), ==, "worse");
  g_assert_cmpstr (get_text (root, "span_p50_ns", "fetch", "verdict"), ==, "same");
  g_assert_cmpstr (get_text (root, "span_p50_ns", "store", "verdict"), ==, "same");
  g_assert_cmpfloat_with_epsilon (
      json_object_get_double_member (find_row (root, "allocated_bytes", NULL), "change_percent"),
      30, 0.1);

  assert_says ("compare --fail-if-worse 0 diagnosis/compare-{a,b}", 0, "Nothing changed");
  assert_says ("compare --fail-if-worse 20% diagnosis/compare-{a,b,regressed}", 1,
               "Allocated is worse");
  assert_says ("compare --fail-if-worse 5 --markdown diagnosis/compare-{regressed,a}", 0,
               "| Allocated | 417 MB | 321 MB |");
  assert_says ("compare --fail-if-worse 35 diagnosis/compare-{a,regressed}", 0, "Worse:");
}

static void
test_single_runs (void)
{
  g_autoptr (JsonNode) root = compare ("diagnosis/compare-{a,regressed}/1.eventlog.zst");

  g_assert_cmpstr (get_text (root, "allocated_bytes", NULL, "verdict"), ==, "worse");
  g_assert_cmpstr (get_text (root, "elapsed_ns", NULL, "verdict"), ==, "unsure");
  g_assert_cmpstr (get_text (root, "span_p50_ns", "fetch", "verdict"), ==, "unsure");
  g_assert_true (json_object_get_null_member (find_row (root, "elapsed_ns", NULL), "p"));

  assert_says ("compare diagnosis/speed-up-N{1,4}.eventlog.zst", 0, "record --repeat");
  assert_says ("compare diagnosis/speed-up-N{4,1}.eventlog.zst", 0, "0.88× of 4×");
}

static void
test_findings (void)
{
  g_autoptr (JsonNode) root = compare ("diagnosis/leak-hT{,-fixed}.eventlog.zst");

  g_assert_cmpstr (get_text (root, "finding", "leak", "only"), ==, "before");
  assert_says ("compare diagnosis/leak-hT{,-fixed}.eventlog.zst", 0, "Findings that went away");
  assert_says ("compare diagnosis/leak-hT{-fixed,}.eventlog.zst", 0, "New findings");

  /* A log with no scheduler events cannot show that a lock has gone. */
  g_autoptr (JsonNode) mended = compare ("diagnosis/mvar{,-fixed}.eventlog.zst");
  g_autoptr (JsonNode) blind = compare ("diagnosis/mvar.eventlog.zst ghc-9.0/gc-only.eventlog.zst");

  g_assert_cmpstr (get_text (mended, "finding", "lock", "only"), ==, "before");
  g_assert_null (find_row (blind, "finding", "lock"));
}

/* Two compilers give the same program's info tables other addresses, and its cost centres other
 * ids.
 */
static void
test_matching (void)
{
  g_autoptr (JsonNode) costs = compare ("ghc-modern/p-9.{6,10}.eventlog.zst");
  g_autoptr (JsonNode) bands = compare ("diagnosis/leak-hi{,-fixed}.eventlog.zst");
  g_autoptr (JsonNode) spans = compare ("ghc-modern/p-9.6.eventlog.zst diagnosis/compare-a");

  g_assert_cmpint (get_number (costs, "cost_samples", "dedupe", "before"), >, 200);
  g_assert_cmpint (get_number (costs, "cost_samples", "dedupe", "after"), >, 200);
  g_assert_cmpint (get_number (bands, "band_peak_bytes", "sample", "before"), >, 5000000);
  g_assert_cmpint (get_number (bands, "band_peak_bytes", "sample", "after"), <, 1000);

  g_assert_cmpstr (get_text (spans, "span_p50_ns", "batch", "only"), ==, "before");
  g_assert_cmpstr (get_text (spans, "span_p50_ns", "decode", "only"), ==, "after");
  g_assert_true (json_object_get_null_member (find_row (spans, "span_p50_ns", "batch"), "after"));
  g_assert_null (find_row (spans, "cost_samples", "dedupe"));
}

static void
test_incomplete (void)
{
  g_autoptr (JsonNode) root = compare ("\"$SAMPLE\" ghc-modern/au-9.10.eventlog.zst");

  g_assert_true (json_object_get_null_member (find_row (root, "gc_ns", NULL), "after"));
  g_assert_cmpstr (get_text (root, "allocated_bytes", NULL, "verdict"), ==, "unsure");

  g_autoptr (CliResult) alone = cli_run ("mkdir runs; head -c 60000 \"$SAMPLE\" > runs/1.eventlog; "
                                         "cli compare --fail-if-worse 10 \"$SAMPLE\" runs");
  g_assert_cmpint (alone->status, ==, 1);
  g_assert_null (strstr (alone->out, "better"));

  g_autoptr (CliResult) among = cli_run ("cp \"$SAMPLE\" runs/2.eventlog; touch runs/2.hp; "
                                         "cli compare --fail-if-worse 10 \"$SAMPLE\" runs");
  g_assert_cmpint (among->status, ==, 0);
  cli_assert_contains (among->out, "left out");
}

static void
test_picture (void)
{
  g_free (cli_output ("cli compare -o both.svg \"$LOGS\"/diagnosis/speed-up-N{1,4}.eventlog.zst && "
                      "grep -q '</svg>' both.svg"));
  cli_assert_fails ("cp \"$SAMPLE\" a.png; cli compare -o a.png a.png a.png", 1, "being read");
}

/* The new program is a script that makes the stand-in write a log with 30% more allocation. */
static void
test_recipe_in_manual (void)
{
  g_autoptr (CliResult) same = cli_run (
      "awk '/^```/ { inside = /bash/; next } inside' \"$LOGS\"/../../docs/comparing.md | "
      "sed 's/seq 10/seq 2/' > recipe; mkdir old new; cp '%s' old/Main; cp old/Main new; "
      "PATH=${CLI%%/*}:$PATH SAMPLE=$LOGS/diagnosis/compare-a/1.eventlog.zst bash recipe && "
      "cat findings.md comparison.md",
      STAND_IN);

  g_assert_cmpint (same->status, ==, 0);
  cli_assert_contains (same->out, "| Allocated | 321 MB | 321 MB |");

  g_autoptr (CliResult) worse = cli_run (
      "printf '#!/bin/sh\\nSAMPLE=$LOGS/diagnosis/compare-regressed/1.eventlog.zst old/Main' > "
      "new/Main; PATH=${CLI%%/*}:$PATH SAMPLE=$LOGS/diagnosis/compare-a/1.eventlog.zst bash "
      "recipe; "
      "echo $?; cat comparison.md");

  g_assert_true (g_str_has_prefix (worse->out, "1\n"));
  cli_assert_contains (worse->out, "| Allocated | 321 MB | 417 MB |");
}

static void
test_usage (void)
{
  cli_assert_fails ("cli compare \"$SAMPLE\"", 2, "AFTER");
  cli_assert_fails ("cli compare --fail-if-worse much a b", 2, "--fail-if-worse");
  cli_assert_fails ("mkdir empty; cli compare \"$SAMPLE\" empty", 1, "no file");
  cli_assert_fails ("cli check --max-span request=1s a", 2, "--max-span");
  cli_assert_fails ("cli check --max-span request:p75=1s a", 2, "--max-span");
  cli_assert_fails ("cli check --fail-on gremlins a", 2, "small-nursery");
}

/* The server's median request takes 4 ms, and its slowest 135 ms. */
static void
test_span_budgets (void)
{
#define SERVER " ghc-9.0/server.eventlog*"
  assert_says ("check --max-span request:p50=5ms --max-span request:max=140ms" SERVER, 0, "passed");
  assert_says ("check --max-span request:p50=5ms --max-span request:max=130ms" SERVER, 1, "BROKEN");
  assert_says ("check --max-span request:p50=3ms" SERVER, 1, "BROKEN");
  assert_says ("check --max-span a:b:p99=1s" SERVER, 1, "UNKNOWN");
}

static void
test_other_budgets (void)
{
  assert_says ("check --max-allocated 321MB diagnosis/compare-a/1.eventlog.zst", 0, "passed");
  assert_says ("check --max-allocated 321MB diagnosis/compare-regressed/1.eventlog.zst", 1,
               "BROKEN");
  assert_says ("check --max-allocated 1TB ghc-modern/au-9.10.eventlog.zst", 1, "UNKNOWN");
  assert_says ("check --fail-on lock,leak diagnosis/leak-hT.eventlog.zst", 1, "BROKEN");
  assert_says ("check --fail-on leak diagnosis/leak-hT-fixed.eventlog.zst", 0, "passed");
  assert_says ("check --fail-on any diagnosis/ok-stream.eventlog.zst", 0, "passed");
  assert_says ("check --fail-on lock ghc-modern/au-9.10.eventlog.zst", 1, "UNKNOWN");
}

/* This program's only collection is the one at its exit. */
static void
test_exit_is_no_pause (void)
{
  g_autoptr (JsonNode) pauses = cli_json ("cli pauses --json \"$LOGS\"/diagnosis/ok-exit-gc.*");
  g_autoptr (JsonNode) rows = compare ("diagnosis/ok-exit-gc.*{,}");

  g_assert_cmpint (cli_json_int (pauses, "0.pause_ns"), >, HEC_MS);
  g_assert_cmpint (get_number (rows, "max_pause_ns", NULL, "before"), ==, 0);
  assert_says ("check --max-pause 1ms --max-gc 1 diagnosis/ok-exit-gc.*", 0, "passed");
}

int
main (int argc, char **argv)
{
  g_autofree char *logs = test_source_path ("tests/logs");

  g_setenv ("LOGS", logs, TRUE);
  test_init (&argc, &argv);
  g_test_add_func ("/compare/repeated-runs", test_repeated_runs);
  g_test_add_func ("/compare/single-runs", test_single_runs);
  g_test_add_func ("/compare/findings", test_findings);
  g_test_add_func ("/compare/matching", test_matching);
  g_test_add_func ("/compare/incomplete", test_incomplete);
  g_test_add_func ("/compare/picture", test_picture);
  g_test_add_func ("/compare/recipe-in-manual", test_recipe_in_manual);
  g_test_add_func ("/compare/usage", test_usage);
  g_test_add_func ("/check/span-budgets", test_span_budgets);
  g_test_add_func ("/check/other-budgets", test_other_budgets);
  g_test_add_func ("/check/exit-is-no-pause", test_exit_is_no_pause);
  return g_test_run ();
}
