#include "cli/runner.h"
#include "profiles/fixture.h"

/* Stands for any amount but zero. */
#define ANY (-1)

/* The figures are from what ghc-events prints for each log. */
static const struct
{
  const char *log;
  const char *command;
  const char *path;
  gint64 value;
} public_logs[] = {
  { "biographical-samples", "heap", "0.peak_bytes", 330904656 },
  { "sleep.h", "heap", "0.peak_bytes", 9880 },
  { "sleep.hC", "heap", "0.peak_bytes", 9880 },
  { "sleep.hd", "heap", "0.peak_bytes", 3664 },
  { "sleep.hy", "heap", "0.peak_bytes", 3664 },
  { "time-prof", "costs", "0.self_samples", 332 },
  { "nonmoving-gc-census", "nonmoving", "0.live_bytes", 182560 },
  { "nonmoving-gc-census-T23340", "nonmoving", "0.live_bytes", ANY },
  { "nonmoving-gc", "nonmoving --phases", "2.count", 1 },
  { "ticky-begin-sample", "ticky", "0.allocated_bytes", 120032 },
  { "ticky-ticky", "ticky", "2.entries", 1 },
  { "ticky-json", "ticky", "2.arity", 0 },
  { "ghc-9.2-events", "heap --counters", "1.peak_bytes", 4509696 },
};

static void
test_public_logs (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (public_logs); i++)
    {
      g_autofree char *name = g_strdup_printf ("public/%s.eventlog", public_logs[i].log);
      g_autofree char *script =
          g_strdup_printf ("cli %s --json %s", public_logs[i].command, public_logs[i].log);

      if (!cli_copy_reference (name, public_logs[i].log))
        continue;

      g_autoptr (JsonNode) json = cli_json (script);
      if (public_logs[i].value == ANY)
        g_assert_cmpint (cli_json_int (json, public_logs[i].path), >, 0);
      else
        g_assert_cmpint (cli_json_int (json, public_logs[i].path), ==, public_logs[i].value);
    }
}

static void
test_not_recorded (void)
{
  static const char *const cases[][2] = { { "heap", "-hT" },
                                          { "costs", "-p" },
                                          { "ticky", "GHC 9.2" },
                                          { "nonmoving", "-ln" },
                                          { "nonmoving --phases", "-xn" } };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (CliResult) text = cli_run ("cli %s \"$SAMPLE\"", cases[i][0]);
      g_autoptr (CliResult) json = cli_run ("cli %s --json \"$SAMPLE\"", cases[i][0]);

      cli_assert_contains (text->out, cases[i][1]);
      g_assert_cmpstr (json->out, ==, "null\n");
    }
  cli_assert_fails ("cli costs --folded \"$SAMPLE\"", 1, "-prof");
  cli_assert_fails ("cli costs -o flame.png \"$SAMPLE\"", 1, "-prof");
  cli_assert_fails ("cli costs --folded --json \"$SAMPLE\"", 2, "Choose one");
}

static void
write_profiles (void)
{
  HecscopeWriter *writer = fixture_start ();

  hecscope_writer_add_cap (writer);
  fixture_census (writer, 10, "<&>", 500, NULL);
  fixture_samples (writer, 20, "1", 3);
  fixture_census (writer, 30, "<&>", 200, NULL);
  hecscope_cost_centre (writer, 1, "go", "M", "M.hs:1");
  hec_log_unref (fixture_finish (writer));
}

static void
test_outputs (void)
{
  write_profiles ();

  g_autoptr (JsonNode) heap = cli_json ("cli heap --json " FIXTURE_NAME);
  g_autofree char *folded = cli_output ("cli costs --folded --from 21ns " FIXTURE_NAME);
  g_autofree char *flame = cli_output ("cli costs -o flame.svg " FIXTURE_NAME " && cat flame.svg");

  g_assert_cmpint (cli_json_int (heap, "0.peak_bytes"), ==, 500);
  g_assert_cmpint (cli_json_int (heap, "0.last_bytes"), ==, 200);
  g_assert_cmpint (cli_json_int (heap, "0.growth_bytes"), ==, -300);
  g_assert_cmpstr (folded, ==, "MAIN;M.go 2\n");
  cli_assert_contains (flame, "</svg>");
}

static void
test_merged (void)
{
  write_profiles ();
  g_free (cli_output ("cli merge two " FIXTURE_NAME " " FIXTURE_NAME));

  g_autoptr (JsonNode) heap = cli_json ("cli heap --json two");
  g_autoptr (JsonNode) costs = cli_json ("cli costs --json two");
  g_assert_cmpint (cli_json_int (heap, "0.peak_bytes"), ==, 500);
  g_assert_cmpint (cli_json_int (heap, "1.peak_bytes"), ==, 500);
  g_assert_cmpint (cli_json_int (heap, "1.process"), ==, 1);
  g_assert_cmpint (cli_json_int (costs, "1.self_samples"), ==, 3);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/profile-commands/public-logs", test_public_logs);
  g_test_add_func ("/profile-commands/not-recorded", test_not_recorded);
  g_test_add_func ("/profile-commands/outputs", test_outputs);
  g_test_add_func ("/profile-commands/merged", test_merged);
  return g_test_run ();
}
