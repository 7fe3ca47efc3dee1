#include "eventlog/reader.h"
#include "rewrite/checks.h"

#define N_RANGES 6

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* Returns: a report as text, with its rows in an order that does not depend on the log */
static char *
report (const char *command, const char *range, const char *name)
{
  g_autoptr (JsonNode) root = run_json ("cli %s --json %s %s", command, range, name);
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_free);

  if (JSON_NODE_HOLDS_OBJECT (root))
    {
      json_object_remove_member (json_node_get_object (root), "events");
      json_object_remove_member (json_node_get_object (root), "problems");
    }
  if (!JSON_NODE_HOLDS_ARRAY (root))
    return json_to_string (root, FALSE);

  for (guint i = 0; i < json_array_get_length (json_node_get_array (root)); i++)
    {
      JsonNode *row = json_array_get_element (json_node_get_array (root), i);

      /* Bands are numbered as they are first seen. */
      if (g_str_equal (command, "heap"))
        json_object_remove_member (json_node_get_object (row), "id");

      /* These are judged by events that can lie outside the range, such as a later wake-up. */
      json_object_remove_member (json_node_get_object (row), "waited_for");
      json_object_remove_member (json_node_get_object (row), "trigger");
      g_ptr_array_add (rows, json_to_string (row, FALSE));
    }
  g_ptr_array_sort (rows, compare_lines);
  g_ptr_array_add (rows, NULL);
  return g_strjoinv ("\n", (char **) rows->pdata);
}

static void
assert_same_lines (const char *found, const char *expected)
{
  g_auto (GStrv) found_lines = g_strsplit (found, "\n", -1);
  g_auto (GStrv) expected_lines = g_strsplit (expected, "\n", -1);

  g_assert_cmpstrv (found_lines, expected_lines);
}

static void
assert_cut_agrees (const char *name, HecRange range, gboolean valid)
{
  static const char *const commands[] = { "summary", "pauses", "threads", "heap" };
  g_autofree char *options = g_strdup_printf (
      "--from %" G_GINT64_FORMAT "ns --to %" G_GINT64_FORMAT "ns", range.from, range.to);

  g_test_message ("cut %s %s", options, name);
  run_ok ("cli cut %s -o cut.eventlog %s", options, name);
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *expected = report (commands[i], options, name);
      g_autofree char *found = report (commands[i], "", "cut.eventlog");

      assert_same_lines (found, expected);
    }
  if (valid)
    assert_valid ("cut.eventlog");
}

static HecTime
random_in (HecRange range)
{
  return range.from + (HecTime) (g_test_rand_double () * (double) hec_range_length (range));
}

/* Half of them are in a pause, or exactly at an end of one. */
static HecTime
random_edge (const HecLog *log)
{
  HecRange pause;

  if (log->collections->len == 0 || g_test_rand_bit ())
    return random_in (log->range);
  pause = hec_collection_pause (
      hec_log_collection (log, g_test_rand_int_range (0, (gint32) log->collections->len)));
  return g_test_rand_bit () ? random_in (pause) : g_test_rand_bit () ? pause.from : pause.to;
}

static void
assert_random_cuts_agree (const char *name, guint n_ranges, gboolean valid)
{
  g_autoptr (HecLog) log = load_named (name);

  for (guint i = 0; i < n_ranges * (g_test_thorough () ? 10 : 1); i++)
    {
      HecTime a = random_edge (log), b = i % 3 == 2 ? a : random_edge (log);

      if (MIN (a, b) < log->range.to)
        assert_cut_agrees (name, (HecRange){ MIN (a, b), MAX (a, b) + (a == b) }, valid);
    }
}

static void
test_sample (void)
{
  run_ok ("cp \"$SAMPLE\" log");
  assert_random_cuts_agree ("log", N_RANGES, TRUE);
  assert_cut_agrees ("log", (HecRange){ 0, 100 * HEC_US }, TRUE);
  assert_cut_agrees ("log", (HecRange){ 600 * HEC_MS, 100 * HEC_SECOND }, TRUE);
}

static void
test_generated (void)
{
  generate_log ("log", 1, 4);
  assert_random_cuts_agree ("log", N_RANGES, TRUE);
}

static void
test_merged_and_cut_again (void)
{
  generate_log ("a", 2, 2);
  generate_log ("b", 3, 3);
  run_ok ("cli merge log a b");
  assert_random_cuts_agree ("log", 2, TRUE);
  run_ok ("mv cut.eventlog first");
  assert_random_cuts_agree ("first", 2, TRUE);
}

static void
test_between_censuses (void)
{
  generate_log ("a", 2, 2);
  generate_log ("b", 3, 3);
  run_ok ("cli merge log a b");

  g_autoptr (HecLog) log = load_named ("log");
  for (HecTime from = log->range.to / 4; from < log->range.to - HEC_US; from += log->range.to / 3)
    assert_cut_agrees ("log", (HecRange){ from, from + HEC_US }, TRUE);
}

static void
test_truncated (void)
{
  run_ok ("head -c 100000 \"$SAMPLE\" > log");
  assert_random_cuts_agree ("log", N_RANGES, FALSE);
}

static void
test_valid_reference (gconstpointer relative)
{
  if (cli_copy_reference (relative, "log"))
    assert_random_cuts_agree ("log", 2, TRUE);
}

static void
test_markers (void)
{
  g_autoptr (HecLog) whole = test_load_sample ();
  const HecMarker *markers = (const HecMarker *) whole->markers->data;

  run_ok ("cli cut --from-marker '%s' --to-marker '%s' -o part \"$SAMPLE\"", markers[0].label,
          markers[1].label);
  g_autoptr (HecLog) part = load_named ("part");
  g_assert_cmpint (part->range.from, ==, markers[0].time);
  g_assert_cmpint (part->range.to, ==, markers[1].time);
  g_assert_cmpuint (part->markers->len, ==, 2);
  cli_assert_fails ("cli cut --from-marker nowhere -o part \"$SAMPLE\"", 1, "no marker “nowhere”");
  cli_assert_fails ("cli cut --from 1ms --from-marker x -o part \"$SAMPLE\"", 2, "not both");
}

/* Request 137 lasts from 144 ms to 279 ms. */
static void
test_open_span (void)
{
  cli_copy_reference ("ghc-9.0/server.eventlog", "log");
  run_ok ("cli cut --from 200ms --to 300ms -o part log");

  g_autoptr (CliResult) whole = cli_run ("cli spans --csv --top 2 log | cut -d, -f1-5");
  g_autoptr (CliResult) part = cli_run ("cli spans --csv --top 2 part | cut -d, -f1-5");
  cli_assert_contains (whole->out, "request,137,");
  g_assert_cmpstr (part->out, ==, whole->out);
  assert_valid ("part");
}

/* A range with no census of the segments is described by the one before it. */
static void
test_segment_census (void)
{
  cli_copy_reference ("ghc-9.0/nonmoving.eventlog", "log");

  g_autoptr (HecLog) log = load_named ("log");
  HecTime from = log->range.to / 2;
  g_autofree char *options = g_strdup_printf (
      "--from %" G_GINT64_FORMAT "ns --to %" G_GINT64_FORMAT "ns", from, from + HEC_US);

  run_ok ("cli cut %s -o part log", options);
  g_autofree char *expected = report ("nonmoving", options, "log");
  g_autofree char *found = report ("nonmoving", "", "part");
  cli_assert_contains (expected, "block_bytes");
  assert_same_lines (found, expected);
}

static void
write_log_with_secret (void)
{
  static const char environment[] = "\0\0\0\0TOKEN=hunter2";
  HecscopeWriter *writer = bare_writer_new ();
  unsigned own_type = hecscope_writer_add_type (writer, "Own", 3, HECSCOPE_NO_BASE);

  start_named (writer, "log");
  HecscopeCap *cap = hecscope_writer_add_cap (writer);
  hecscope_event (cap, HEC_EVENT_PROGRAM_ENV, environment, sizeof environment);
  uint32_t thread = hecscope_thread_create (cap, NULL);
  hecscope_thread_run (cap, thread);
  hecscope_event_at (cap, own_type, 500, "one", 3);
  hecscope_event_at (cap, own_type, 1500, "two", 3);
  hecscope_writer_set_time (writer, 9000);
  hecscope_thread_label (cap, thread, "named late");
  hecscope_thread_stop (cap, thread, HECSCOPE_STOP_FINISHED);
  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);
}

static void
test_contents (void)
{
  write_log_with_secret ();
  run_ok ("cli cut --from 1us --to 2us -o part log && grep -q hunter2 part");
  run_ok ("cli cut --from 1us --to 2us --strip-env -o part log && ! grep -q hunter2 part");

  g_autoptr (HecLog) part = load_named ("part");
  g_autoptr (JsonNode) threads = run_json ("cli threads --json part");
  g_assert_cmpuint (hec_reader_count (part->reader, HEC_EVENT_UNKNOWN), ==, 1);
  g_assert_cmpint (cli_json_int (threads, "0.running_ns"), ==, 1000);
  g_assert_cmpstr (json_node_get_string (cli_json_at (threads, "0.label")), ==, "named late");
}

static void
test_refusals (void)
{
  run_ok ("cp \"$SAMPLE\" log && ln -s log link");
  cli_assert_fails ("cli cut --to 1ms log", 2, "-o FILE");
  cli_assert_fails ("cli cut --from 1000s -o part log", 1, "outside");
  cli_assert_fails ("cli cut --to 1ms -o link log", 1, "link");
  run_ok ("cmp log \"$SAMPLE\" && ! test -e part");
}

int
main (int argc, char **argv)
{
  static const char *const references[] = {
    "ghc-9.0/contention.eventlog",  "ghc-9.0/gc-only.eventlog",
    "ghc-9.0/nonmoving.eventlog",   "ghc-9.0/setcaps.eventlog",
    "ghc-9.0/sparks-fine.eventlog", "public/queens-ghc-7.0.2.eventlog",
  };

  test_init (&argc, &argv);
  g_test_add_func ("/cut/sample", test_sample);
  g_test_add_func ("/cut/generated", test_generated);
  g_test_add_func ("/cut/merged-and-cut-again", test_merged_and_cut_again);
  g_test_add_func ("/cut/between-censuses", test_between_censuses);
  g_test_add_func ("/cut/truncated", test_truncated);
  g_test_add_func ("/cut/markers", test_markers);
  g_test_add_func ("/cut/open-span", test_open_span);
  g_test_add_func ("/cut/segment-census", test_segment_census);
  g_test_add_func ("/cut/contents", test_contents);
  g_test_add_func ("/cut/refusals", test_refusals);
  for (gsize i = 0; i < G_N_ELEMENTS (references); i++)
    {
      g_autofree char *path = g_strconcat ("/cut/reference/", references[i], NULL);
      g_test_add_data_func (path, references[i], test_valid_reference);
    }
  return g_test_run ();
}
