/* What is summed up by page or by block agrees with going through every row, as a log grows. */
#include "config.h"

#include "answers/answers.h"
#include "load/load.h"
#include "support/test-support.h"

#include <hecscope-writer.h>
#include <stdio.h>

#define N_REQUESTS 60000
#define N_AT_ONCE 12
#define N_STEPS 7

static const char *const labels[] = { "get", "put", "report", "rare" };

/* Threads come and go, each with a span. Reports grow commoner, so that the bands change places. */
static GBytes *
make_log (void)
{
  g_autofree char *path = test_temp_path ("whole.eventlog");
  HecscopeWriter *writer = hecscope_writer_new (HECSCOPE_NO_PROCESS_EVENTS);
  struct
  {
    guint32 thread;
    const char *label;
  } slots[N_AT_ONCE] = { 0 };
  HecTime now = 0;

  hecscope_writer_set_time (writer, 0);
  g_assert_cmpint (hecscope_writer_start_path (writer, path), ==, 0);

  HecscopeCap *cap = hecscope_writer_add_cap (writer);

  for (guint i = 0; i < 2 * N_REQUESTS; i++)
    {
      /* The first slot is seldom chosen, so its spans last for many pages. */
      gint slot = g_test_rand_int_range (0, 5000) == 0 ? 0 : g_test_rand_int_range (1, N_AT_ONCE);
      gboolean starts = slots[slot].label == NULL;

      if (starts)
        {
          slots[slot].thread = hecscope_thread_create (cap, i % 997 == 0 ? "spark evaluator" : "w");
          slots[slot].label =
              labels[i % 5000 == 0                                          ? 3
                     : g_test_rand_int_range (0, 2 * N_REQUESTS) < (gint) i ? 2
                                                                            : g_test_rand_bit ()];
        }

      g_autofree char *message = g_strconcat (starts ? "START " : "STOP ", slots[slot].label, NULL);

      hecscope_writer_set_time (writer, now += 100);
      hecscope_thread_run (cap, slots[slot].thread);
      hecscope_message (cap, message);
      hecscope_writer_set_time (writer, now += g_test_rand_int_range (1, 5000));
      hecscope_thread_stop (cap, slots[slot].thread,
                            !starts         ? HECSCOPE_STOP_FINISHED
                            : i % 9001 == 0 ? HECSCOPE_STOP_FOREIGN_CALL
                                            : HECSCOPE_STOP_YIELDING);
      if (!starts)
        slots[slot].label = NULL;
    }
  g_assert_cmpint (hecscope_writer_close (writer), ==, 0);

  g_autoptr (GFile) file = g_file_new_for_path (path);
  return g_file_load_bytes (file, NULL, NULL, NULL);
}

static void
check_threads (const HecThreads *threads, HecTime time)
{
  HecThreadTotals totals = hec_threads_get_totals (threads);
  HecThreadTotals expected = { 0, .first_spark_thread = HEC_TIME_MAX };

  for (gsize i = 0; i < hec_threads_get_count (threads); i++)
    {
      HecThread thread = hec_threads_get (threads, i);
      gsize alive = i, in_c = i;

      if (thread.running > hec_threads_get (threads, expected.busiest).running)
        expected.busiest = (gssize) i;
      expected.running += (double) thread.running;
      expected.runnable += (double) thread.runnable;
      if (hec_thread_runs_sparks (hec_threads_get_log (threads), thread.id))
        {
          expected.in_sparks += (double) thread.running;
          expected.first_spark_thread = MIN (expected.first_spark_thread, thread.life.from);
        }
      if (!thread.finished || thread.life.to >= time)
        g_assert_true (hec_threads_skip_to_alive (threads, time, &alive) && alive == i);
      if (hec_threads_get_waited_for (threads, i, HEC_WAIT_FOREIGN) > 0)
        g_assert_true (hec_threads_skip_to_wait (threads, HEC_WAIT_FOREIGN, &in_c) && in_c == i);
    }
  g_assert_cmpmem (&totals, sizeof totals, &expected, sizeof expected);
  g_assert_false (hec_threads_skip_to_reason (threads, HEC_STOP_BLACK_HOLE, &(gsize){ 0 }));
}

static gint
compare_times (gconstpointer a, gconstpointer b)
{
  HecTime x = *(const HecTime *) a, y = *(const HecTime *) b;

  return (x > y) - (x < y);
}

static void
check_lengths (const HecSpanLengths *lengths, const HecSpans *spans, guint label)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (HecTime));
  g_autoptr (GArray) slow = g_array_new (FALSE, FALSE, sizeof (guint));
  HecTime least = g_test_rand_int_range (0, 100000), total = 0;

  for (guint i = 0; i < hec_spans_get_count (spans); i++)
    {
      HecSpan span = hec_spans_get (spans, i);
      HecTime length = hec_range_length (span.range);

      if (!span.finished || span.label_number != label)
        continue;
      g_array_append_val (all, length);
      if (length >= least)
        g_array_append_val (slow, i);
      total += length >= least ? length : 0;
    }
  g_array_sort (all, compare_times);

  HecLengthTotals totals = hec_span_lengths_add_up (lengths, label, least);
  g_autoptr (GArray) picked =
      hec_span_lengths_pick (lengths, label, (HecRange){ least, HEC_TIME_MAX }, 24);

  g_assert_cmpint (totals.count, ==, slow->len);
  g_assert_cmpint (totals.total, ==, total);
  g_assert_cmpint (totals.longest, ==,
                   slow->len > 0 ? g_array_index (all, HecTime, all->len - 1) : 0);
  if (all->len > 0)
    g_assert_cmpint (hec_span_lengths_find_median (lengths, label), ==,
                     g_array_index (all, HecTime, (all->len - 1) / 2));
  g_assert_cmpuint (picked->len, ==, MIN (slow->len, 24));
  for (guint i = 0; i < picked->len; i++)
    g_assert_cmpuint (g_array_index (picked, guint, i), ==,
                      g_array_index (slow, guint, i * slow->len / picked->len));
}

static void
check_longest (HecSpans *spans, HecRange range)
{
  g_autoptr (HecSpanList) list = hec_span_list_new (spans, &(HecSpanQuery){ range });
  g_autoptr (GArray) longest = hec_span_list_find_longest (list, 3);
  g_autoptr (HecTable) unsorted = hec_spans_by_label_table_new (spans, range);
  g_autoptr (HecTable) table = hec_table_worst (unsorted, 3, NULL);
  HecPlace place;

  g_assert_cmpuint (longest->len, ==, hec_table_get_n_rows (table));
  for (guint i = 0; i < longest->len; i++)
    {
      g_assert_true (hec_table_get_place (table, i, &place));
      g_assert_cmpint (place.index, ==, g_array_index (longest, guint, i));
    }
}

static void
assert_same_array (GArray *a, GArray *b)
{
  g_assert_cmpmem (a->data, a->len * g_array_get_element_size (a), b->data,
                   b->len * g_array_get_element_size (b));
}

static void
check_layout (const HecSpanLayout *grown)
{
  g_autoptr (HecSpanLayout) fresh = hec_span_layout_new (grown->spans, NULL);

  g_assert_cmpuint (grown->bands->len, ==, fresh->bands->len);
  for (guint i = 0; i < fresh->bands->len; i++)
    {
      const HecSpanBand *a = &g_array_index (grown->bands, HecSpanBand, i);
      const HecSpanBand *b = &g_array_index (fresh->bands, HecSpanBand, i);

      g_assert_cmpint (a->label_number, ==, b->label_number);
      g_assert_cmpuint (a->n_left_out, ==, b->n_left_out);
      g_assert_cmpuint (a->n_rows, ==, b->n_rows);
      for (guint row = 0; row < a->n_rows; row++)
        {
          assert_same_array (a->rows[row].spans, b->rows[row].spans);
          assert_same_array (a->rows[row].long_spans, b->rows[row].long_spans);
          assert_same_array (a->rows[row].covered->items, b->rows[row].covered->items);
        }
    }
}

static void
check_answers (HecAnswers *answers)
{
  HecRange run = hec_answers_get_log (answers)->range;
  HecSpans *spans = hec_answers_get (answers, &hec_spans_answer, NULL, NULL);

  check_threads (hec_answers_get (answers, &hec_threads_answer, NULL, NULL), run.to / 2);
  for (guint label = 0; label < hec_spans_get_n_labels (spans); label++)
    check_lengths (hec_answers_get (answers, &hec_span_lengths_answer, NULL, NULL), spans, label);
  check_longest (spans, (HecRange){ run.to / 3, run.to });
  check_layout (hec_answers_get (answers, &hec_span_layout_answer, NULL, NULL));
}

static void
test_growth (void)
{
  g_autoptr (GBytes) bytes = make_log ();
  g_autofree char *path = test_temp_path ("growing.eventlog");
  gsize size, step = g_bytes_get_size (bytes) / N_STEPS + 1;
  const guint8 *data = g_bytes_get_data (bytes, &size);
  g_autoptr (HecAnswers) answers = NULL;
  g_autoptr (HecLog) log = NULL;
  FILE *file = fopen (path, "wb");

  for (gsize at = 0; at < size; at += step)
    {
      g_autoptr (HecAnswers) earlier = answers;

      g_assert_cmpuint (fwrite (data + at, MIN (step, size - at), 1, file), ==, 1);
      g_assert_no_errno (fflush (file));
      if (log == NULL)
        log = hec_log_follow (path, NULL, NULL);
      g_assert_true (hec_log_extend (log, NULL, NULL));
      answers = earlier != NULL ? hec_answers_new_after (earlier) : hec_answers_new (log);
      check_answers (answers);
    }
  g_assert_no_errno (fclose (file));
  g_assert_cmpuint (hec_spans_get_count (hec_answers_get (answers, &hec_spans_answer, NULL, NULL)),
                    >=, N_REQUESTS);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/digests/growth", test_growth);
  return g_test_run ();
}
