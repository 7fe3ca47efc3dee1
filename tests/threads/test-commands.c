#include "config.h"

#include "cli/runner.h"
#include "script.h"

#define HOSTILE "=SUM(1,2) <b>&\"x\"</b>\n\033[2J請求"

static void
write_log (void)
{
  g_free (script_write ("10 0 create 1; 10 1 create 2; 10 1 create 3; 11 0 label 1 " HOSTILE
                        "; 11 1 label 2 TimerManager;"
                        "20 0 run 1; 20 1 run 2; 30 0 say START 4 " HOSTILE
                        "; 30 1 stop 2 6; 40 0 stop 1 7; 50 0 gc 60;"
                        "80 0 wake 1 0; 90 0 run 1; 100 0 say STOP 4 " HOSTILE
                        "; 110 0 say START late; 120 0 stop 1 5"));
}

static void
test_threads (void)
{
  write_log ();
  g_autoptr (JsonNode) all = cli_json ("cli threads --json script.eventlog");
  g_autoptr (JsonNode) part = cli_json ("cli threads --json --from 35ns --to 85ns script.eventlog");
  g_autoptr (JsonNode) groups = cli_json ("cli threads --json --by-label --top 2 script.eventlog");
  g_autofree char *text = cli_output ("cli threads script.eventlog");
  g_autofree char *with_system = cli_output ("cli threads --system script.eventlog");

  g_assert_cmpuint (json_array_get_length (json_node_get_array (all)), ==, 3);
  g_assert_true (json_node_get_boolean (cli_json_at (all, "0.system")));
  g_assert_cmpint (cli_json_int (all, "0.blocked_by.foreign-call"), ==, 90);
  g_assert_cmpint (cli_json_int (all, "1.running_ns"), ==, 50);
  g_assert_cmpint (cli_json_int (all, "1.runnable_ns"), ==, 20);
  g_assert_cmpint (cli_json_int (all, "1.blocked_by.mvar"), ==, 40);
  g_assert_cmpint (cli_json_int (part, "1.lifetime_ns"), ==, 50);
  g_assert_cmpint (cli_json_int (part, "1.running_ns"), ==, 5);
  g_assert_cmpuint (json_array_get_length (json_node_get_array (groups)), ==, 2);
  g_assert_cmpint (cli_json_int (groups, "1.blocked_by.mvar"), ==, 40);
  g_assert_null (strstr (text, "TimerManager"));
  cli_assert_contains (text, "--system");
  cli_assert_contains (with_system, "TimerManager");
}

static void
test_spans (void)
{
  write_log ();
  g_autoptr (JsonNode) all = cli_json ("cli spans --json script.eventlog");
  g_autoptr (JsonNode) late = cli_json ("cli spans --json --from 50ns script.eventlog");
  g_autofree char *text = cli_output ("cli spans script.eventlog");

  g_assert_cmpint (cli_json_int (all, "0.id"), ==, 4);
  g_assert_cmpint (cli_json_int (all, "0.duration_ns"), ==, 70);
  g_assert_cmpint (cli_json_int (all, "0.running_ns"), ==, 20);
  g_assert_cmpint (cli_json_int (all, "0.runnable_ns"), ==, 10);
  g_assert_cmpint (cli_json_int (all, "0.blocked_ns"), ==, 30);
  g_assert_cmpint (cli_json_int (all, "0.gc_ns"), ==, 10);
  g_assert_true (json_node_is_null (cli_json_at (all, "1.duration_ns")));
  g_assert_cmpint (cli_json_int (late, "0.start_ns"), ==, 110);
  cli_assert_contains (text, "\nUnfinished\n");
  cli_assert_fails ("cli spans --by-label --unfinished script.eventlog", 2, "Choose one of");
}

static void
test_hostile_labels (void)
{
  write_log ();
  g_autoptr (JsonNode) threads = cli_json ("cli threads --json script.eventlog");
  g_autoptr (JsonNode) spans = cli_json ("cli spans --json script.eventlog");
  g_assert_cmpstr (json_node_get_string (cli_json_at (threads, "1.label")), ==, HOSTILE);
  g_assert_cmpstr (json_node_get_string (cli_json_at (spans, "0.label")), ==, HOSTILE);

  static const char *const commands[] = { "threads", "threads --by-label", "spans",
                                          "spans --by-label" };
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (CliResult) text = cli_run ("cli %s script.eventlog", commands[i]);
      g_autoptr (CliResult) csv = cli_run ("cli %s --csv script.eventlog", commands[i]);

      cli_assert_contains (text->out, "</b>\\n");
      g_assert_null (strchr (text->out, '\033'));
      cli_assert_contains (csv->out, "\"'=SUM(1,2) <b>&\"\"x\"\"</b>\n");
    }
}

/* Enough rows to be written in several batches. Parsing them all would be slow under ASan. */
static void
test_many_rows (void)
{
  const guint n_spans = 17000;
  g_autofree char *path = test_temp_path ("many.eventlog");
  HecscopeWriter *writer = script_open (path, 1);
  char expected[64];

  for (guint id = 1; id <= n_spans; id++)
    hecscope_span_start (hecscope_writer_get_cap (writer, 0), "x", id);
  g_assert_no_errno (-hecscope_writer_close (writer));

  g_autofree char *json = cli_output ("cli spans --json many.eventlog");
  const char *at = json;
  for (guint id = 1; id <= n_spans; id++)
    {
      gint length = g_snprintf (expected, sizeof expected, "%c\n  {\"label\": \"x\", \"id\": %u,",
                                id == 1 ? '[' : ',', id);

      g_assert_cmpmem (at, length, expected, length);
      for (at += length; at[1] != '\n' || at[0] != ','; at++)
        if (at[0] == '\n')
          break;
    }
  g_assert_cmpstr (at, ==, "\n]\n");
}

static void
test_not_recorded (void)
{
  g_free (script_write ("10 0 gc 20"));
  g_autoptr (CliResult) threads = cli_run ("cli threads --json script.eventlog");
  g_autoptr (CliResult) spans = cli_run ("cli spans --json script.eventlog");

  g_assert_cmpstr (threads->out, ==, "null\n");
  g_assert_cmpstr (spans->out, ==, "null\n");
  cli_assert_contains (threads->err, "not recorded");
}

static void
test_export (void)
{
  write_log ();
  g_free (cli_output ("cli export -o plain.svg script.eventlog && cli export --spans --thread 1 -o "
                      "more.svg script.eventlog"
                      " && ! cmp -s plain.svg more.svg && ! grep -q '<b>' more.svg"));
  cli_assert_fails ("cli export --thread 9 -o x.svg script.eventlog", 1, "no thread 9");
  cli_assert_fails ("cli export --thread main -o x.svg script.eventlog", 2, "takes an id");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/commands/threads", test_threads);
  g_test_add_func ("/commands/spans", test_spans);
  g_test_add_func ("/commands/hostile-labels", test_hostile_labels);
  g_test_add_func ("/commands/many-rows", test_many_rows);
  g_test_add_func ("/commands/not-recorded", test_not_recorded);
  g_test_add_func ("/commands/export", test_export);
  return g_test_run ();
}
