/* The answers of a log that grows in random steps are those of a fresh load, and take only the work
 * of its tail. */
#include "config.h"

#include "analysis/threads/history.h"
#include "events/search/index.h"
#include "load/load.h"
#include "reports/report.h"
#include "support/test-support.h"
#include "threads/busy-run.h"

#include <fcntl.h>

#define N_STEPS (g_test_thorough () ? 24 : 7)
#define N_EVENTS (g_test_thorough () ? 150000 : 70000)
#define N_HISTORIES 3

typedef struct
{
  const GByteArray *bytes;
  gsize size;
  char *path;
  HecLog *log;
  HecAnswers *answers;
  HecEventIndex *index;
  HecThreadHistory *histories[N_HISTORIES]; /* nullable */
} Growth;

static void
growth_init (Growth *self, const GByteArray *bytes)
{
  g_auto (HecQuery) query;

  *self = (Growth){ bytes, MIN (bytes->len / 2, 20000) };
  self->path = raw_save (bytes, self->size);
  self->log = hec_log_follow (self->path, NULL, NULL);
  self->answers = hec_answers_new (self->log);
  hec_answers_set_demand (self->answers, HEC_DEMAND_MANY);
  hec_query_init (&query);
  self->index = hec_event_index_new (self->log, &query, NULL, NULL);
}

static void
growth_clear (Growth *self)
{
  for (guint i = 0; i < N_HISTORIES; i++)
    g_clear_pointer (&self->histories[i], hec_thread_history_unref);
  hec_event_index_unref (self->index);
  hec_answers_unref (self->answers);
  hec_log_unref (self->log);
  g_free (self->path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Growth, growth_clear)

static void
grow (Growth *self, gsize step)
{
  g_autoptr (HecAnswers) earlier = self->answers;
  int fd = open (self->path, O_WRONLY | O_APPEND);

  step = MIN (step, self->bytes->len - self->size);
  g_assert_cmpint (write (fd, self->bytes->data + self->size, step), ==, (gssize) step);
  close (fd);
  self->size += step;
  g_assert_true (hec_log_extend (self->log, NULL, NULL));
  self->answers = hec_answers_new_after (earlier);
}

static void
assert_same_table (const char *name, const HecTable *a, const HecTable *b)
{
  const HecTableSource *source = hec_table_get_source (a);

  g_assert_cmpuint (hec_table_get_n_rows (a), ==, hec_table_get_n_rows (b));
  for (gsize row = 0; row < hec_table_get_n_rows (a); row++)
    for (guint column = 0; column < source->n_columns; column++)
      {
        HecCell x = hec_table_get_cell (a, row, column), y = hec_table_get_cell (b, row, column);
        gboolean is_text = source->columns[column].type == HEC_COLUMN_TEXT;

        if (x.known != y.known ||
            (x.known && (is_text ? !g_str_equal (x.text, y.text) : x.number != y.number)))
          g_error ("%s differs in row %zu, at %s", name, row, source->columns[column].key);
      }
}

static void
assert_same_report (const HecReport *report, HecRequest request, HecAnswers *fresh)
{
  g_autoptr (HecResult) grown = hec_report_run (report, &request, NULL);

  request.answers = fresh;

  g_autoptr (HecResult) loaded = hec_report_run (report, &request, NULL);

  g_assert_nonnull (grown);
  g_assert_nonnull (loaded);
  assert_same_table (report->name, grown->table, loaded->table);
  g_assert_cmpstr (grown->caption, ==, loaded->caption);
  g_assert_cmpstr (grown->footnote, ==, loaded->footnote);
  g_assert_cmpuint (grown->warnings->len, ==, loaded->warnings->len);
  for (guint i = 0; i < grown->warnings->len; i++)
    g_assert_cmpstr (grown->warnings->pdata[i], ==, loaded->warnings->pdata[i]);
}

static void
assert_same_replay (HecAnswers *grown, HecAnswers *fresh)
{
  const HecThreads *a = hec_answers_get (grown, &hec_threads_answer, NULL, NULL);
  const HecThreads *b = hec_answers_get (fresh, &hec_threads_answer, NULL, NULL);
  const HecSnapshots *parts = hec_threads_get_snapshots (a),
                     *others = hec_threads_get_snapshots (b);

  for (gsize part = 0; part < hec_snapshots_count_parts (parts); part++)
    g_assert_cmpint (hec_snapshots_get_part (parts, part).to, ==,
                     hec_snapshots_get_part (others, part).to);
  for (guint id = 0; id < hec_threads_get_log (a)->capabilities->len; id++)
    {
      const GArray *x =
          hec_foreign_calls_get (hec_answers_get (grown, &hec_foreign_calls_answer, NULL, NULL), id)
              ->items;
      const GArray *y =
          hec_foreign_calls_get (hec_answers_get (fresh, &hec_foreign_calls_answer, NULL, NULL), id)
              ->items;

      g_assert_cmpmem (x->data, x->len * sizeof (HecRangeSetItem), y->data,
                       y->len * sizeof (HecRangeSetItem));
    }
}

static void
assert_index_is_right (Growth *self, HecLog *fresh, HecTime time)
{
  g_autoptr (HecEventIndex) earlier = self->index;
  g_autoptr (HecEventIndex) loaded =
      hec_event_index_new (fresh, hec_event_index_get_query (earlier), NULL, NULL);
  guint64 before, expected;

  self->index = hec_event_index_new_after (earlier, NULL, NULL);
  g_assert_cmpuint (self->log->n_events, ==, fresh->n_events);
  g_assert_cmpuint (hec_event_index_get_count (self->index), ==,
                    hec_event_index_get_count (loaded));
  g_assert_true (hec_event_index_count_before (self->index, time, &before, NULL));
  g_assert_true (hec_event_index_count_before (loaded, time, &expected, NULL));
  g_assert_cmpuint (before, ==, expected);
}

static void
assert_history_is_right (Growth *self, HecAnswers *fresh, guint32 thread)
{
  const HecThreads *threads = hec_answers_get (self->answers, &hec_threads_answer, NULL, NULL);
  g_autoptr (HecThreadHistory) earlier = self->histories[thread - 1];
  g_autoptr (HecThreadHistory) loaded = hec_thread_history_new (
      hec_answers_get (fresh, &hec_threads_answer, NULL, NULL), thread, NULL, NULL);
  HecThreadHistory *grown = earlier != NULL
                                ? hec_thread_history_new_after (earlier, threads, NULL, NULL)
                                : hec_thread_history_new (threads, thread, NULL, NULL);

  self->histories[thread - 1] = grown;
  g_assert_cmpuint (grown->stretches->len, ==, loaded->stretches->len);
  for (guint i = 0; i < loaded->stretches->len; i++)
    g_assert_cmpmem (hec_thread_history_stretch (grown, i), offsetof (HecStretch, waker),
                     hec_thread_history_stretch (loaded, i), offsetof (HecStretch, waker));
}

/* It is a plain load, unless there is damage, which a log that is followed may be putting off. */
static HecLog *
load_afresh (const char *path)
{
  g_autoptr (HecLog) log = test_load (path);

  hec_log_set_live (log, TRUE);
  return log->problems->len == 0 ? g_steal_pointer (&log) : hec_log_follow (path, NULL, NULL);
}

static void
assert_like_fresh_load (Growth *self)
{
  g_autoptr (HecLog) log = load_afresh (self->path);
  g_autoptr (HecAnswers) fresh = hec_answers_new (log);
  HecTime from =
      log->range.from + (HecTime) (g_test_rand_double () * (double) hec_range_length (log->range));
  HecRange selection = { from, from + hec_range_length (log->range) / 10 };

  assert_same_replay (self->answers, fresh);
  assert_index_is_right (self, log, from);
  for (guint32 thread = 1; thread <= N_HISTORIES; thread++)
    assert_history_is_right (self, fresh, thread);
  for (const HecReport *const *report = hec_report_list (); *report != NULL; report++)
    if (!((*report)->flags & HEC_REPORT_ON_DEMAND))
      {
        assert_same_report (*report, (HecRequest){ self->answers, log->range, HEC_FOR_SCRIPTS },
                            fresh);
        assert_same_report (*report, (HecRequest){ self->answers, selection, HEC_FOR_WINDOW },
                            fresh);
      }
}

/* After some steps nothing is asked, and after some the work is cancelled. */
static void
follow_in_steps (const GByteArray *bytes)
{
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();
  g_auto (Growth) growth;

  g_cancellable_cancel (cancelled);
  growth_init (&growth, bytes);
  while (growth.size < bytes->len)
    {
      gint choice = g_test_rand_int_range (0, 6);

      grow (&growth, g_test_rand_int_range (1, (gint32) (2 * bytes->len / N_STEPS)));
      if (choice == 0)
        g_assert_null (hec_answers_get (growth.answers, &hec_threads_answer,
                                        &(HecMonitor){ cancelled }, NULL));
      if (choice == 1)
        g_assert_nonnull (hec_answers_get (growth.answers, &hec_spans_answer, NULL, NULL));
      if (choice >= 3 || growth.size == bytes->len)
        assert_like_fresh_load (&growth);
    }
}

static void
test_busy_run (gconstpointer flags)
{
  g_autoptr (GByteArray) bytes = busy_run_new (GPOINTER_TO_UINT (flags), N_EVENTS);

  follow_in_steps (bytes);
}

static void
test_damaged_run (void)
{
  g_autoptr (GByteArray) bytes = busy_run_new (0, N_EVENTS);

  for (guint i = 0; i < 6; i++)
    memset (bytes->data + g_test_rand_int_range (30000, (gint32) bytes->len - 100), 0xEE, 40);
  follow_in_steps (bytes);
}

static void
test_recording (gconstpointer name)
{
  g_autofree char *path = test_reference_path (name);
  char *contents;
  gsize size;

  g_assert_true (g_file_get_contents (path, &contents, &size, NULL));

  g_autoptr (GByteArray) bytes = g_byte_array_new_take ((guint8 *) contents, size);

  follow_in_steps (bytes);
}

static HecSnapshots *
get_snapshots (Growth *self)
{
  return hec_threads_get_snapshots (
      hec_answers_get (self->answers, &hec_threads_answer, NULL, NULL));
}

/* A capability that writes nothing must not make each update start from its last event. */
static void
test_only_the_tail_is_redone (void)
{
  g_autoptr (GByteArray) bytes = busy_run_new (BUSY_RUN_QUIET_CAPABILITY, 200000);
  g_auto (Growth) growth;

  growth_init (&growth, bytes);
  grow (&growth, bytes->len / 2);
  for (guint step = 0; step < 8; step++)
    {
      HecSnapshots *earlier = hec_snapshots_ref (get_snapshots (&growth));
      HecTime old_end = growth.log->range.to;

      grow (&growth, bytes->len / 20);

      HecTime fork = hec_snapshots_find_fork (earlier, get_snapshots (&growth));

      g_assert_cmpint (growth.log->range.to, >, old_end);
      g_assert_cmpuint (hec_snapshots_count_parts (earlier), >, 4);
      g_assert_cmpuint (hec_snapshots_find_part (earlier, fork) + 3, >=,
                        hec_snapshots_count_parts (earlier));
      hec_snapshots_unref (earlier);
    }
}

/* When the replay is cancelled, a span is open on a capability that has written nothing for long.
 * Closing it must not reach the threads, which are gone by then. */
static void
test_cancelled_in_a_gap (void)
{
  g_autoptr (GByteArray) bytes = raw_log_new ();
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  gsize block = raw_block_begin (bytes, 1, 1);
  HecTime time = 100;

  raw_event (bytes, HEC_EVENT_RUN_THREAD, 10, "4", 1);
  raw_event (bytes, HEC_EVENT_USER_MESSAGE, 20, "s", "START request");
  raw_block_end (bytes, block, 30);
  block = raw_block_begin (bytes, 0, 1);
  for (; time < 4 * HEC_MS; time += 100)
    raw_run (bytes, 2, time, time + 50);
  raw_block_end (bytes, block, time);

  g_autoptr (HecLog) log = raw_load (bytes);
  g_autoptr (HecAnswers) answers = hec_answers_new (log);

  g_cancellable_cancel (cancelled);
  g_assert_null (hec_answers_get (answers, &hec_spans_answer, &(HecMonitor){ cancelled }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint (hec_spans_get_count (hec_answers_get (answers, &hec_spans_answer, NULL, NULL)),
                    ==, 1);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  if (g_test_thorough ())
    g_test_add_data_func ("/growth/busy", NULL, test_busy_run);
  g_test_add_data_func ("/growth/quiet-capability", GUINT_TO_POINTER (BUSY_RUN_QUIET_CAPABILITY),
                        test_busy_run);
  g_test_add_data_func ("/growth/late-labels-and-reused-ids",
                        GUINT_TO_POINTER (BUSY_RUN_LATE_LABELS | BUSY_RUN_REUSED_IDS),
                        test_busy_run);
  g_test_add_func ("/growth/damaged", test_damaged_run);
  g_test_add_data_func ("/growth/server", "diagnosis/thread-leak.eventlog", test_recording);
  g_test_add_data_func ("/growth/capabilities", "ghc-9.0/setcaps.eventlog", test_recording);
  g_test_add_func ("/growth/only-the-tail", test_only_the_tail_is_redone);
  g_test_add_func ("/growth/cancelled-in-a-gap", test_cancelled_in_a_gap);
  return g_test_run ();
}
