/* Real traces, against figures worked out from their text. */
#include "config.h"

#include "analysis/spans/spans.h"
#include "analysis/summary/summary.h"
#include "analysis/threads/threads.h"
#include "eventlog/merge.h"
#include "import/charm-reader.h"
#include "import/support.h"
#include "words/names.h"

enum
{
  TRACE,
  PE,
  RECORDS,
  EXECUTIONS,
  BUSY,
  IDLE,
  FIRST,
  LAST,
  N_COLUMNS
};

static gint64
count_records (const char *path, guint pe)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (HecCharmFiles) files = hec_charm_files_find (path, inputs, NULL);
  HecTextJob job = { 0 };
  g_autoptr (HecCharmReader) reader = hec_charm_reader_new (files, pe, &job);
  gint64 n = 0;

  while (hec_charm_reader_next (reader) != NULL)
    n++;
  return n;
}

static gint64
count_executions (const HecLog *log, gint pe)
{
  g_autoptr (HecMerge) merge = hec_merge_new (log->reader, NULL, NULL);
  gint64 n = 0;

  for (const HecEvent *event; (event = hec_merge_next (merge)) != NULL;)
    n += event->capability == pe && event->kind == HEC_EVENT_STOP_THREAD &&
         hec_event_stop_reason (event) == HEC_STOP_FINISHED;
  return n;
}

static void
check_row (const char *path, HecLog *log, char **row)
{
  g_autoptr (HecSummary) summary = hec_summary_new (log, log->range);
  gint64 expected[N_COLUMNS];

  for (guint column = PE; column < N_COLUMNS; column++)
    expected[column] = g_ascii_strtoll (row[column], NULL, 10);

  gint pe = (gint) expected[PE];
  const HecCapabilitySummary *found =
      &g_array_index (summary->capabilities, HecCapabilitySummary, pe);

  g_assert_cmpint (count_records (path, pe), ==, expected[RECORDS]);
  g_assert_cmpint (count_executions (log, pe), ==, expected[EXECUTIONS]);
  g_assert_cmpint (found->running, ==, expected[EXECUTIONS] > 0 ? expected[BUSY] : HEC_NONE);
  g_assert_cmpint (found->idle, ==, expected[IDLE]);
  g_assert_cmpint (hec_reader_stream (log->reader, pe)->first_time, ==, expected[FIRST]);
  g_assert_cmpint (hec_reader_stream (log->reader, pe)->indexed.latest, ==, expected[LAST]);
}

static HecTime
time_in_entry_methods (HecLog *log)
{
  g_autoptr (HecThreads) threads = hec_threads_new (log, log->range, NULL, NULL);
  HecTime total = 0;

  for (gsize i = 0; i < hec_threads_get_count (threads); i++)
    {
      HecThread thread = hec_threads_get (threads, i);

      g_assert_nonnull (strstr (hec_log_thread_label (log, thread.id), "::"));
      g_assert_cmpint (thread.runnable, ==, HEC_NONE);
      total += thread.running;
    }
  return total;
}

static void
check_trace (const char *name, const char *path)
{
  g_autofree char *table_path = sample_path ("expected.tsv");
  g_autoptr (HecLog) log = test_load (path);
  g_autofree char *table = NULL;
  g_auto (GStrv) lines = NULL;
  HecTime busy = 0;
  guint n_pes = 0;

  g_assert_true (g_file_get_contents (table_path, &table, NULL, NULL));
  lines = g_strsplit (g_strchomp (table), "\n", -1);
  for (char **line = lines + 1; *line != NULL; line++)
    {
      g_auto (GStrv) row = g_strsplit (*line, "\t", -1);

      if (!g_str_equal (row[TRACE], name))
        continue;
      check_row (path, log, row);
      busy += g_ascii_strtoll (row[BUSY], NULL, 10);
      n_pes++;
    }
  g_assert_cmpuint (log->capabilities->len, ==, n_pes);
  g_assert_cmpint (time_in_entry_methods (log), ==, busy);
  if (busy > 0)
    g_assert_cmpuint (log->problems->len, ==, 0);
  else
    assert_problem (log, HEC_PROBLEM_NOT_RECORDED, "ring.0.charm.log");
}

static void
test_own (gconstpointer name)
{
  g_autofree char *path = sample_path (name);
  check_trace (name, path);
}

static void
test_public (gconstpointer name)
{
  g_autofree char *relative = g_build_filename ("charm", name, NULL);
  g_autofree char *path = test_reference_path (relative);

  if (path != NULL)
    check_trace (name, path);
}

static void
test_notes (void)
{
  g_autofree char *path = sample_path ("projections-v11-notes");
  g_autoptr (HecLog) log = test_load (path);
  g_autofree char *messages = list_events (log, HEC_EVENT_USER_MESSAGE);
  g_autoptr (HecSpans) spans = hec_spans_new (log, NULL, NULL);
  guint n_corners = 0;

  g_assert_nonnull (strstr (messages, "\n0 9741 finished step 1\n"));
  g_assert_nonnull (strstr (messages, "\n0 13142 2 steps done\n"));
  g_assert_cmpint (time_in (log, 0, HEC_STATE_UNKNOWN), ==, (22068 - 14262) * HEC_US);

  for (gsize i = 0; i < hec_spans_get_count (spans); i++)
    n_corners += g_str_equal (hec_spans_get (spans, i).label, "corner tile");
  g_assert_cmpuint (n_corners, ==, 10);
}

static void
assert_no_ghc_words (const GArray *facts)
{
  for (guint i = 0; i < facts->len; i++)
    {
      const HecFact *fact = &g_array_index (facts, HecFact, i);
      g_autofree char *line = g_strjoin (" ", fact->section, fact->name, fact->value, NULL);

      g_assert_false (
          g_regex_match_simple ("\\bGC|RTS|GHC|[Ss]park|[Cc]apabilit|Ticky", line, 0, 0));
    }
}

static void
test_words (void)
{
  g_autofree char *path = sample_path ("projections-v11-ring");
  g_autoptr (HecLog) log = test_load (path);
  g_autoptr (HecSummary) summary = hec_summary_new (log, log->range);
  g_autoptr (GArray) facts = hec_summary_facts (summary, log);
  g_autofree char *description = hec_log_describe (log);
  g_autofree char *pe = hec_capability_name (log, 3);
  g_autofree char *named = hec_thread_name (log, 153);
  g_autofree char *unnamed = hec_thread_name (log, 9999);

  g_assert_cmpstr (description, ==, "Charm++ v80001 · 4 PEs · 98.2 ms");
  g_assert_cmpstr (pe, ==, "PE 3");
  g_assert_cmpstr (named, ==, "Tile::step(int s)");
  g_assert_cmpstr (unnamed, ==, "entry method 9999");
  g_assert_cmpstr (hec_log_process (log, 0)->arguments[1], ==, "4");
  assert_no_ghc_words (facts);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/charm/samples/ring", "projections-v11-ring", test_own);
  g_test_add_data_func ("/charm/samples/subdirs", "projections-v11-subdirs", test_own);
  g_test_add_data_func ("/charm/samples/notes", "projections-v11-notes", test_own);
  g_test_add_data_func ("/charm/samples/projector", "projector-ring", test_own);
  g_test_add_data_func ("/charm/samples/converse", "projector-converse", test_own);
  g_test_add_data_func ("/charm/samples/no-begins", "projector-no-begins", test_own);
  g_test_add_data_func ("/charm/samples/hello", "projections-v3-hello", test_public);
  g_test_add_data_func ("/charm/samples/pingpong", "projections-v11-pingpong", test_public);
  g_test_add_func ("/charm/samples/note-text", test_notes);
  g_test_add_func ("/charm/samples/words", test_words);
  return g_test_run ();
}
