/* Small logs built from faults that users of other tools have reported. */

#include "config.h"

#include "engine/checks.h"

static HecLog *
load_case (const char *name)
{
  g_autofree char *relative = g_strdup_printf ("tests/logs/cases/%s.eventlog", name);
  g_autofree char *path = test_source_path (relative);

  return test_load (path);
}

typedef struct
{
  const char *name;
  guint n_events;
  HecTime end;
  HecTime running[2];
  gint problem; /* or HEC_NONE */
  goffset offset;
} Case;

static const Case cases[] = {
  { "run-never-stops", 5, 6000, { 5000, 4000 }, HEC_NONE },
  { "message-not-utf8", 5, 5000, { 4000 }, HEC_NONE },
  { "stop-codes", 9, 7000, { 4000 }, HEC_NONE },
  { "ipe-length-exact", 10, 9000, { 8000 }, HEC_NONE },
  { "ipe-length-one-over", 10, 9000, { 8000 }, HEC_NONE },
  { "garbage-in-block", 9, 5000, { 3000, 3000 }, HEC_PROBLEM_GARBAGE, 638 },
  { "wild-timestamp", 7, 5000, { 2000 }, HEC_PROBLEM_TIMESTAMP, 638 },
  { "zero-tail", 3, 5000, { 4000 }, HEC_PROBLEM_ZERO_FILL, 638 },
  { "restarted", 6, 8000, { 6000 }, HEC_NONE },
  { "header-only", 0, 0, { 0 }, HEC_PROBLEM_NO_EVENTS, 566 },
};

static void
test_case (gconstpointer data)
{
  const Case *expected = data;
  g_autoptr (HecLog) log = load_case (expected->name);
  g_autoptr (GArray) events = list_events (log, NULL);

  g_assert_cmpuint (log->n_events, ==, expected->n_events);
  g_assert_cmpuint (events->len, ==, expected->n_events);
  g_assert_cmpint (log->range.to, ==, expected->end);
  for (gint id = 0; id < 2; id++)
    g_assert_cmpint (time_in_state (log, id, HEC_STATE_RUNNING), ==, expected->running[id]);
  if (expected->problem == HEC_NONE)
    g_assert_cmpuint (log->problems->len, ==, 0);
  else
    g_assert_cmpint (only_problem (log, expected->problem)->offset, ==, expected->offset);
}

static gboolean
note_stop (const HecInterval *interval, gpointer user_data)
{
  g_autofree char *words = interval->state == HEC_STATE_RUNNING
                               ? hec_stop_reason_describe (interval->stop_reason)
                               : NULL;

  if (words != NULL)
    g_string_append_printf (user_data, "%s; ", words);
  return TRUE;
}

static void
test_stop_codes (void)
{
  g_autoptr (HecLog) log = load_case ("stop-codes");
  g_autoptr (GString) stops = g_string_new (NULL);

  hec_track_foreach (hec_log_capability (log, 0)->track, log->range, note_stop, stops);
  g_assert_cmpstr (stops->str, ==,
                   "blocked on throwTo; blocked on I/O completion; unknown status 99; finished; ");
}

static void
test_coarse_clock (void)
{
  g_autoptr (HecLog) log = load_case ("coarse-clock");

  g_assert_cmpuint (log->collections->len, ==, 2);
  g_assert_cmpint (hec_log_collection (log, 0)->end - hec_log_collection (log, 0)->start, ==, 1000);
  g_assert_cmpint (hec_log_collection (log, 1)->end - hec_log_collection (log, 1)->start, ==, 0);
  g_assert_cmpint (hec_series_last_value (hec_log_capability (log, 0)->sparks[HEC_SPARKS_CREATED]),
                   ==, 3);
}

static void
test_header_only_says_what_to_do (void)
{
  g_autoptr (HecLog) log = load_case ("header-only");

  g_assert_nonnull (
      strstr (only_problem (log, HEC_PROBLEM_NO_EVENTS)->message, "--eventlog-flush-interval"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/cases/", cases[i].name, NULL);
      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/cases/stop-codes-in-words", test_stop_codes);
  g_test_add_func ("/cases/coarse-clock", test_coarse_clock);
  g_test_add_func ("/cases/header-only-says-what-to-do", test_header_only_says_what_to_do);
  return g_test_run ();
}
