/* A random program takes one step each nanosecond, and the state of every thread at every one is
 * written down. Each answer is then a count over that record. */
#include "config.h"

#include "analysis/spans/spans.h"
#include "analysis/threads/history.h"
#include "script.h"

#define N_CAPS 3
#define N_THREADS 9

/* A state is one of these, or the reason for which the thread is blocked. */
enum
{
  DEAD,
  RUNNING,
  RUNNABLE
};

typedef struct
{
  guint8 states[N_THREADS];
  gint8 migrated; /* A thread, or HEC_NONE. */
  gboolean paused;
} Tick;

typedef struct
{
  guint label;
  gint64 id;
  gint thread;
  HecRange range; /* It ends at HEC_NONE while it is open. */
  HecTime thread_end;
} Span;

typedef struct
{
  HecscopeWriter *writer;
  GArray *ticks;
  GArray *spans;
  GArray *open; /* Indices of spans, oldest first. */
  Tick now;
  gint running[N_CAPS];
  guint home[N_THREADS];
} Program;

static const char *const labels[] = { "request", "db" };

static guint32
id_of (gint thread)
{
  return 1 + thread * 400000000U;
}

static Span *
open_span (const Program *self, guint index)
{
  return &g_array_index (self->spans, Span, g_array_index (self->open, guint, index));
}

static void
say (Program *self, HecscopeCap *cap, gint thread, gboolean starts)
{
  Span span = { g_test_rand_int_range (0, 2),
                g_test_rand_int_range (-1, 2),
                thread,
                { self->ticks->len, HEC_NONE },
                HEC_TIME_MAX };
  g_autofree char *number =
      span.id != HEC_NONE ? g_strdup_printf ("%d ", (int) span.id) : g_strdup ("");
  g_autofree char *text =
      g_strconcat (starts ? "START " : "STOP ", number, labels[span.label], NULL);
  gint match = HEC_NONE;

  hecscope_message (cap, text);
  if (starts)
    {
      g_array_append_val (self->open, self->spans->len);
      g_array_append_val (self->spans, span);
      return;
    }
  for (guint i = 0; i < self->open->len; i++)
    {
      const Span *other = open_span (self, i);

      if (other->label == span.label && other->id == span.id &&
          (match == HEC_NONE || other->thread == thread))
        match = (gint) i;
    }
  if (match != HEC_NONE)
    {
      open_span (self, match)->range.to = span.range.from;
      g_array_remove_index (self->open, match);
    }
}

static void
stop (Program *self, guint cap)
{
  static const guint8 reasons[] = { HEC_STOP_YIELD, HEC_STOP_HEAP_OVERFLOW, HEC_STOP_FINISHED,
                                    HEC_STOP_MVAR,  HEC_STOP_STM,           HEC_STOP_FOREIGN_CALL };
  guint reason = reasons[g_test_rand_int_range (0, G_N_ELEMENTS (reasons))];
  gint thread = self->running[cap];

  hecscope_thread_stop (hecscope_writer_get_cap (self->writer, cap), id_of (thread), reason);
  self->running[cap] = HEC_NONE;
  self->now.states[thread] = reason == HEC_STOP_FINISHED ? DEAD
                             : reason <= HEC_STOP_YIELD  ? RUNNABLE
                                                         : reason;
  for (guint i = 0; i < self->open->len && reason == HEC_STOP_FINISHED; i++)
    if (open_span (self, i)->thread == thread)
      open_span (self, i)->thread_end = MIN (open_span (self, i)->thread_end, self->ticks->len);
}

static void
step_thread (Program *self, gint thread)
{
  guint home = self->home[thread], other = g_test_rand_int_range (0, N_CAPS);
  HecscopeCap *cap = hecscope_writer_get_cap (self->writer, home);
  guint8 *state = &self->now.states[thread];
  gint choice = g_test_rand_int_range (0, 10);

  if (*state == DEAD)
    {
      hecscope_thread_create_with_id (cap, id_of (thread), NULL);
      *state = RUNNABLE;
    }
  else if (*state == RUNNING)
    {
      if (choice < 5)
        say (self, cap, thread, choice < 2);
      else
        stop (self, home);
    }
  else if (*state != RUNNABLE)
    {
      hecscope_thread_wake (hecscope_writer_get_cap (self->writer, other), id_of (thread), home);
      *state = other == home ? RUNNABLE : *state;
    }
  else if (choice == 0)
    {
      hecscope_thread_migrate (cap, id_of (thread), other);
      self->home[thread] = other;
      self->now.migrated = (gint8) thread;
    }
  else if (self->running[home] == HEC_NONE && !(home == 0 && self->now.paused))
    {
      hecscope_thread_run (cap, id_of (thread));
      self->running[home] = thread;
      *state = RUNNING;
    }
}

static void
toggle_pause (Program *self)
{
  HecscopeCap *leader = hecscope_writer_get_cap (self->writer, 0);

  self->now.paused = !self->now.paused;
  if (self->now.paused)
    {
      hecscope_gc_start (leader);
      return;
    }
  hecscope_gc_stats (leader, &(HecscopeGcStats){ .threads = 1 });
  hecscope_gc_end (leader);
}

static HecLog *
run_program (Program *self, guint n_ticks)
{
  g_autofree char *path = test_temp_path ("random.eventlog");

  *self = (Program){ script_open (path, N_CAPS), g_array_new (FALSE, FALSE, sizeof (Tick)),
                     g_array_new (FALSE, FALSE, sizeof (Span)),
                     g_array_new (FALSE, FALSE, sizeof (guint)),
                     .running = { HEC_NONE, HEC_NONE, HEC_NONE } };

  /* GC is recorded even if this run happens to have no pause. */
  hecscope_heap_info (self->writer, 2, 0, 1 << 20);
  while (self->ticks->len < n_ticks || self->now.paused)
    {
      hecscope_writer_set_time (self->writer, self->ticks->len);
      self->now.migrated = HEC_NONE;
      if (self->running[0] == HEC_NONE && g_test_rand_int_range (0, 10) == 0)
        toggle_pause (self);
      else
        step_thread (self, g_test_rand_int_range (0, N_THREADS));
      g_array_append_val (self->ticks, self->now);
    }
  hecscope_writer_set_time (self->writer, self->ticks->len);
  hecscope_marker (hecscope_writer_get_cap (self->writer, 0), "end");
  g_assert_no_errno (-hecscope_writer_close (self->writer));
  return test_load (path);
}

typedef struct
{
  HecTime in_state[HEC_N_BLOCK_REASONS];
  HecTime blocked;
  HecTime unpaused_blocked;
  HecTime gc;
  guint migrations;
} Counts;

/* From @thread_end on, its id is another thread's. */
static Counts
count (const Program *self, gint thread, HecRange range, HecTime thread_end)
{
  Counts counts = { { 0 } };

  for (HecTime time = range.from; time < range.to; time++)
    {
      const Tick *tick = &g_array_index (self->ticks, Tick, time);
      guint state = time < thread_end ? tick->states[thread] : DEAD;

      counts.in_state[state]++;
      counts.blocked += state > RUNNABLE;
      counts.unpaused_blocked += state > RUNNABLE && !tick->paused;
      counts.gc += state != RUNNING && tick->paused;
      counts.migrations += tick->migrated == thread;
    }
  return counts;
}

static void
check_threads (const Program *self, const HecThreads *threads, HecRange range)
{
  for (gint i = 0; i < N_THREADS; i++)
    {
      Counts counts = count (self, i, range, HEC_TIME_MAX);
      gssize index = hec_threads_find (threads, id_of (i));

      if (index == HEC_NONE)
        {
          g_assert_cmpint (counts.in_state[DEAD], ==, hec_range_length (range));
          continue;
        }

      HecThread thread = hec_threads_get (threads, index);
      g_assert_cmpint (thread.running, ==, counts.in_state[RUNNING]);
      g_assert_cmpint (thread.runnable, ==, counts.in_state[RUNNABLE]);
      g_assert_cmpint (thread.blocked, ==, counts.blocked);
      g_assert_cmpuint (hec_threads_get_migrations (threads, index), ==, counts.migrations);
      for (guint reason = HEC_STOP_BLOCKED; reason < HEC_N_BLOCK_REASONS; reason++)
        g_assert_cmpint (hec_threads_get_blocked_by (threads, index, reason), ==,
                         counts.in_state[reason]);
    }
}

static void
check_history (const Program *self, const HecThreads *whole, gint thread, HecTime time)
{
  g_autoptr (HecThreadHistory) history = hec_thread_history_new (whole, id_of (thread), NULL, NULL);
  Counts counts = count (self, thread, (HecRange){ 0, time }, HEC_TIME_MAX);
  HecTime totals[HEC_N_THREAD_STATES];

  hec_thread_history_totals (history, time, totals);
  g_assert_cmpint (totals[HEC_THREAD_RUNNING], ==, counts.in_state[RUNNING]);
  g_assert_cmpint (totals[HEC_THREAD_RUNNABLE], ==, counts.in_state[RUNNABLE]);
  g_assert_cmpint (totals[HEC_THREAD_BLOCKED], ==, counts.blocked);
}

static void
check_spans (const Program *self, const HecSpans *spans)
{
  g_assert_cmpuint (hec_spans_get_count (spans), ==, self->spans->len);
  for (guint i = 0; i < self->spans->len; i++)
    {
      const Span *expected = &g_array_index (self->spans, Span, i);
      HecSpan span = hec_spans_get (spans, i);
      Counts counts = count (self, expected->thread, span.range, expected->thread_end);

      g_assert_cmpstr (span.label, ==, labels[expected->label]);
      g_assert_cmpint (span.id, ==, expected->id);
      g_assert_cmpint (span.thread, ==, id_of (expected->thread));
      g_assert_cmpint (span.range.from, ==, expected->range.from);
      g_assert_cmpint (span.finished, ==, expected->range.to != HEC_NONE);
      g_assert_cmpint (span.range.to, ==,
                       span.finished ? expected->range.to
                                     : MIN (expected->thread_end, self->ticks->len));
      g_assert_cmpint (span.running, ==, counts.in_state[RUNNING]);
      g_assert_cmpint (span.blocked, ==, counts.unpaused_blocked);
      g_assert_cmpint (span.gc, ==, counts.gc);
    }
}

static gint
compare_times (gconstpointer a, gconstpointer b)
{
  return (gint) (*(const HecTime *) a - *(const HecTime *) b);
}

static void
check_percentiles (const Program *self, const HecTable *table, gsize row)
{
  static const struct
  {
    const char *key;
    guint percent;
  } ranks[] = { { "p50_ns", 50 }, { "p90_ns", 90 }, { "p99_ns", 99 }, { "max_ns", 100 } };
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (HecTime));

  for (guint i = 0; i < self->spans->len; i++)
    {
      const Span *span = &g_array_index (self->spans, Span, i);

      if (span->range.to != HEC_NONE &&
          g_str_equal (labels[span->label], hec_table_get_cell (table, row, 0).text))
        g_array_append_vals (times, &(HecTime){ hec_range_length (span->range) }, 1);
    }
  g_array_sort (times, compare_times);
  for (gsize i = 0; i < G_N_ELEMENTS (ranks) && times->len > 0; i++)
    {
      guint rank = 0;

      while (100 * (rank + 1) < ranks[i].percent * times->len)
        rank++;
      g_assert_cmpint (
          hec_table_get_cell (table, row, hec_table_find_column (table, ranks[i].key)).number, ==,
          g_array_index (times, HecTime, rank));
    }
}

static void
check_program (guint n_ticks)
{
  Program program;
  g_autoptr (HecLog) log = run_program (&program, n_ticks);
  g_autoptr (HecThreads) whole = hec_threads_new (log, log->range, NULL, NULL);
  g_autoptr (HecSpans) spans = hec_spans_new (log, NULL, NULL);
  g_autoptr (HecTable) by_label = hec_spans_by_label_table_new (spans, log->range);

  check_threads (&program, whole, log->range);
  for (gint i = 0; i < 4; i++)
    {
      gint from = g_test_rand_int_range (0, (gint) n_ticks);
      HecRange range = { from, g_test_rand_int_range (from, (gint) n_ticks) + 1 };
      g_autoptr (HecThreads) narrowed = hec_threads_narrow (whole, range, NULL, NULL);
      g_autoptr (HecThreads) fresh = hec_threads_new (log, range, NULL, NULL);

      check_threads (&program, narrowed, range);
      check_threads (&program, fresh, range);
      check_history (&program, whole, i, from);
    }
  check_spans (&program, spans);
  for (gsize row = 0; row < hec_table_get_n_rows (by_label); row++)
    check_percentiles (&program, by_label, row);

  g_array_unref (program.ticks);
  g_array_unref (program.spans);
  g_array_unref (program.open);
}

static void
test_short_runs (void)
{
  for (gint i = 0; i < 30; i++)
    check_program (g_test_rand_int_range (50, 2000));
}

/* Long enough to resume from snapshots. */
static void
test_long_run (void)
{
  check_program (300000);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/brute-force/short-runs", test_short_runs);
  g_test_add_func ("/brute-force/long-run", test_long_run);
  return g_test_run ();
}
