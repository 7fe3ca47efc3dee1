/* Each moment of each capability is in one state, and all but the idle time can be read off its
 * track. Idle time is shared out by what the program's threads were doing at that moment. Each such
 * thread accounts for one idle capability, which it could have used: first those in C, then those
 * that wait for another thread, then those that wait for a timer or I/O. What is left had no work.
 *
 * For example, of four capabilities one runs, while one thread waits for a lock and the main thread
 * waits to join. A second of that is 1 s running, 1 s blocked and 2 s with no work.
 *
 * If nothing at all runs, then it is the timer or the I/O that the whole program waits for, and
 * that takes all the idle time. An idle server's workers would otherwise look like a lock's.
 *
 * Every change in these numbers becomes an edge, and one sweep over the edges adds them up. It is
 * done for one part of the log at a time, which bounds the memory and lets the parts run at once.
 */
#include "config.h"

#include "analysis/causes/losses.h"

#include "analysis/causes/flushes.h"
#include "base/parallel.h"
#include "containers/sorted.h"
#include "words/names.h"

/* A part with more collections than this, times the capabilities, is swept in pieces. */
#define MAX_PAUSES_IN_SWEEP 65536

/* Looking up a waker's run costs too much to do for waits that are this short. */
#define LEAST_JOIN (20 * HEC_US)

/* What is counted at each moment. The first few are the losses that a capability has by itself. */
enum
{
  IDLE_CAPABILITIES = HEC_N_LOSSES,
  THREADS_IN_C,
  THREADS_BLOCKED,
  THREADS_WAITING,
  SYNCS,
  UNCOUNTED,
  N_COUNTS
};

typedef struct
{
  HecTime time;
  guint32 process;
  guint8 leaves;
  guint8 enters;
} Edge;

typedef struct
{
  HecRange range;
  gboolean is_known;
  HecLosses losses;
} Piece;

/* A wait that outlasts its part. Until it ends, what it counts as can change. */
typedef struct
{
  HecTime from;
  guint32 thread;
  guint32 count;
} CountedWait;

struct HecAccounts
{
  HecSnapshots *snapshots;
  HecLog *log;
  GArray *long_waits; /* CountedWait, in order of their starts */
  gboolean is_ghc;
  GPtrArray *flushes;
  gboolean count_changes; /* Capabilities come and go during the run, not only at its ends. */
  GMutex lock;
  GArray *pieces; /* Piece; together they cover the run */
};

gboolean
hec_wait_is_join (const HecLog *log, guint32 thread, const HecStretch *stretch)
{
  HecInterval run;

  return stretch->wait == HEC_WAIT_THREAD && stretch->waker > thread &&
         stretch->reason != HEC_STOP_BLACK_HOLE &&
         stretch->cause_time - stretch->range.from >= LEAST_JOIN &&
         (guint) stretch->waker_capability < log->capabilities->len &&
         hec_track_interval_at (hec_log_capability (log, stretch->waker_capability)->track,
                                stretch->cause_time - 1, &run) &&
         run.thread == stretch->waker && run.stop_reason == HEC_STOP_FINISHED;
}

HecTime
hec_joins_find_change (const HecLog *log, const HecSnapshots *snapshots, HecTime fork)
{
  HecTime change = fork;
  HecInterval run;

  for (guint id = 0; id < log->capabilities->len; id++)
    if (hec_track_interval_at (hec_log_capability (log, id)->track, fork - 1, &run) &&
        run.stop_reason == HEC_STOP_FINISHED)
      change = MIN (change, run.range.from);
  return hec_snapshots_get_part (snapshots, hec_snapshots_find_part (snapshots, change)).from;
}

/* Edges */

typedef struct
{
  const HecAccounts *accounts;
  HecRange range;
  GArray *edges; /* It is kept longer than @n_edges, so that adding one takes no call. */
  guint n_edges;

  /* While a capability's track is read. */
  const HecRangeSet *flushes;
  gsize next_flush;
  guint process;
  guint8 state;
} Sweep;

static inline void
add_edge (Sweep *self, HecTime time, guint process, guint leaves, guint enters)
{
  Edge edge = { CLAMP (time, self->range.from, self->range.to), process, leaves, enters };

  if (G_UNLIKELY (self->n_edges == self->edges->len))
    g_array_set_size (self->edges, 2 * self->n_edges + 1024);
  g_array_index (self->edges, Edge, self->n_edges++) = edge;
}

static guint
count_of_stretch (const HecLog *log, guint32 thread, HecRole role, const HecStretch *stretch)
{
  if (stretch->state != HEC_THREAD_BLOCKED || role != HEC_ROLE_PROGRAM ||
      stretch->wait == HEC_WAIT_UNKNOWN)
    return UNCOUNTED;
  if (stretch->wait == HEC_WAIT_THREAD)
    return hec_wait_is_join (log, thread, stretch) ? UNCOUNTED : THREADS_BLOCKED;
  return stretch->wait == HEC_WAIT_FOREIGN ? THREADS_IN_C : THREADS_WAITING;
}

/* A wait's kind is known only at its end. To keep the edges in time order, its first is added blank
 * when the run before it ends, and is filled in later. */
static void
on_stretch (HecLiveThread *thread, const HecStretch *stretch, gpointer data)
{
  Sweep *self = data;
  const HecLog *log = self->accounts->log;
  gsize blank = GPOINTER_TO_SIZE (g_steal_pointer (&thread->data));
  guint count = count_of_stretch (log, thread->id, thread->role, stretch);

  if (count != UNCOUNTED && stretch->capability != HEC_NONE)
    {
      guint process = hec_log_capability (log, stretch->capability)->process->index;

      if (blank != 0)
        g_array_index (self->edges, Edge, blank - 1) =
            (Edge){ g_array_index (self->edges, Edge, blank - 1).time, process, UNCOUNTED, count };
      else
        add_edge (self, stretch->range.from, process, UNCOUNTED, count);
      add_edge (self, stretch->range.to, process, count, UNCOUNTED);
    }
  else if (stretch->state == HEC_THREAD_RUNNING && !stretch->finishes)
    {
      add_edge (self, stretch->range.to, 0, UNCOUNTED, UNCOUNTED);
      thread->data = GSIZE_TO_POINTER (self->n_edges);
    }
}

static void
drop_blanks (Sweep *self)
{
  Edge *edges = (Edge *) self->edges->data;
  guint n_kept = 0;

  for (guint i = 0; i < self->n_edges; i++)
    {
      edges[n_kept] = edges[i];
      n_kept += edges[i].leaves != edges[i].enters;
    }
  self->n_edges = n_kept;
}

static inline void
enter_state (Sweep *self, HecTime time, guint state)
{
  if (state != self->state)
    add_edge (self, time, self->process, self->state, state);
  self->state = state;
}

static gboolean
on_interval (const HecInterval *interval, gpointer data)
{
  static const guint8 counts[HEC_N_STATES] = {
    [HEC_STATE_RUNNING] = HEC_LOSS_RUNNING,   [HEC_STATE_GC_WORK] = HEC_LOSS_GC,
    [HEC_STATE_GC_IDLE] = HEC_LOSS_GC,        [HEC_STATE_GC_WAIT] = HEC_LOSS_GC,
    [HEC_STATE_OVERHEAD] = HEC_LOSS_OVERHEAD, [HEC_STATE_IDLE] = IDLE_CAPABILITIES,
    [HEC_STATE_DISABLED] = HEC_LOSS_DISABLED, [HEC_STATE_UNKNOWN] = HEC_LOSS_UNKNOWN,
  };
  Sweep *self = data;
  const GArray *flushes = self->flushes->items;
  guint state = counts[interval->state];

  /* While the runtime starts and ends, it only has no work yet, or no more. */
  if (state == HEC_LOSS_DISABLED && !self->accounts->count_changes)
    state = HEC_LOSS_NO_WORK;

  for (HecTime time = interval->range.from; time < interval->range.to;)
    {
      HecRange flush = { HEC_TIME_MAX, HEC_TIME_MAX };

      self->next_flush = hec_range_set_find (self->flushes, time, self->next_flush);
      if (self->next_flush < flushes->len)
        flush = g_array_index (flushes, HecRangeSetItem, self->next_flush).range;
      enter_state (self, time, flush.from <= time ? HEC_LOSS_FLUSH : state);
      time = flush.from <= time ? flush.to : flush.from;
    }
  return TRUE;
}

static void
add_capabilities (Sweep *self)
{
  const HecLog *log = self->accounts->log;

  for (guint id = 0; id < log->capabilities->len; id++)
    {
      const HecCapability *capability = hec_log_capability (log, id);

      self->flushes = g_ptr_array_index (self->accounts->flushes, id);
      self->next_flush = 0;
      self->process = capability->process->index;
      self->state = UNCOUNTED;
      enter_state (self, self->range.from, HEC_LOSS_UNKNOWN);
      hec_track_foreach (capability->track, self->range, on_interval, self);
    }
}

static void
add_syncs (Sweep *self)
{
  const HecLog *log = self->accounts->log;
  HecTime from = self->range.from;

  for (guint i = 0; i < log->processes->len; i++)
    from = MIN (from, hec_range_set_start_at (hec_log_process (log, i)->pauses, self->range.from));

  for (gsize i = hec_log_count_collections_before (log, from);
       i < log->collections->len && hec_log_collection (log, i)->request < self->range.to; i++)
    {
      const HecCollection *collection = hec_log_collection (log, i);
      guint process = hec_log_process_of (log, collection)->index;

      add_edge (self, collection->request, process, UNCOUNTED, SYNCS);
      add_edge (self, collection->start, process, SYNCS, UNCOUNTED);
    }
}

/* The sweep */

typedef struct
{
  gint64 counts[N_COUNTS];
  guint n_capabilities;
  HecTime time;
  guint column;
} Process;

static inline void
add_time (HecLosses *losses, HecLoss loss, gint64 n_capabilities, HecTime length)
{
  HecTime time;

  if (n_capabilities == 0)
    return;
  if (G_UNLIKELY (__builtin_mul_overflow (n_capabilities, length, &time) || time > HEC_TIME_MAX))
    time = HEC_TIME_MAX;
  hec_time_add (&losses->time[loss], time);
}

static inline void
take_idle (HecLosses *losses, HecLoss loss, gint64 *idle, gint64 n_threads, HecTime length)
{
  gint64 taken = MIN (*idle, n_threads);

  add_time (losses, loss, taken, length);
  *idle -= taken;
}

static void
add_moment (HecLosses *losses, const gint64 *counts, guint n_capabilities, HecTime length)
{
  gint64 idle = counts[IDLE_CAPABILITIES];
  gboolean all_wait = counts[HEC_LOSS_RUNNING] + counts[HEC_LOSS_FLUSH] == 0 &&
                      counts[THREADS_IN_C] == 0 && counts[THREADS_WAITING] > 0;

  add_time (losses, HEC_LOSS_RUNNING, counts[HEC_LOSS_RUNNING], length);
  add_time (losses, counts[SYNCS] > 0 ? HEC_LOSS_SYNC : HEC_LOSS_GC, counts[HEC_LOSS_GC], length);
  if (counts[HEC_LOSS_RUNNING] + counts[HEC_LOSS_GC] + idle < n_capabilities)
    for (guint loss = HEC_LOSS_FLUSH; loss < HEC_N_LOSSES; loss++)
      add_time (losses, loss, counts[loss], length);
  if (idle == 0)
    return;

  take_idle (losses, HEC_LOSS_FOREIGN, &idle, counts[THREADS_IN_C], length);
  take_idle (losses, HEC_LOSS_BLOCKED, &idle, all_wait ? 0 : counts[THREADS_BLOCKED], length);
  take_idle (losses, HEC_LOSS_WAITING, &idle, all_wait ? idle : counts[THREADS_WAITING], length);
  add_time (losses, HEC_LOSS_NO_WORK, idle, length);
}

static inline void
advance (Process *process, HecTime time, const HecTime *edges, HecLosses *columns)
{
  while (process->time < time)
    {
      HecTime end = MIN (time, edges[process->column + 1]);

      if (end > process->time)
        add_moment (&columns[process->column], process->counts, process->n_capabilities,
                    end - process->time);
      process->time = MAX (process->time, end);
      process->column += end < time;
    }
}

static gint
compare_edges (gconstpointer a, gconstpointer b)
{
  HecTime x = ((const Edge *) a)->time, y = ((const Edge *) b)->time;

  return (x > y) - (x < y);
}

/* Adds @range, which lies within @edges, to @columns. */
static gboolean
sweep (const HecAccounts *self,
       HecRange range,
       const HecTime *edges,
       HecLosses *columns,
       GError **error)
{
  const HecLog *log = self->log;
  g_autoptr (GArray) changes = g_array_new (FALSE, FALSE, sizeof (Edge));
  g_autofree Process *processes = g_new0 (Process, log->processes->len);
  Sweep state = { self, range, changes };
  HecReplayOptions options = { range, on_stretch, &state, .resume = self->snapshots };
  g_autoptr (HecReplay) replay = hec_replay_new (log, &options, NULL);

  if (!hec_replay_finish (replay, error))
    return FALSE;
  drop_blanks (&state);
  add_capabilities (&state);
  add_syncs (&state);
  hec_merge_runs (g_array_set_size (changes, state.n_edges), sizeof (Edge), compare_edges);

  for (guint i = 0; i < log->processes->len; i++)
    processes[i].time = range.from;
  for (guint id = 0; id < log->capabilities->len; id++)
    processes[hec_log_capability (log, id)->process->index].n_capabilities++;
  for (guint i = 0; i < changes->len; i++)
    {
      const Edge *edge = &g_array_index (changes, Edge, i);
      Process *process = &processes[edge->process];

      advance (process, edge->time, edges, columns);
      process->counts[edge->leaves]--;
      process->counts[edge->enters]++;
    }
  for (guint i = 0; i < log->processes->len; i++)
    advance (&processes[i], range.to, edges, columns);
  return TRUE;
}

/* Pieces */

typedef struct
{
  HecAccounts *accounts;
  const HecTime *edges;
  guint n_columns;
  HecLosses *columns;
  gsize first_piece;
  guint n_pieces;
  HecMonitor *monitor;
  GError *error;
} Request;

static void
measure_piece (guint job, gpointer data)
{
  Request *request = data;
  HecAccounts *self = request->accounts;
  Piece *piece = &g_array_index (self->pieces, Piece, request->first_piece + job);
  HecRange range = { MAX (piece->range.from, request->edges[0]),
                     MIN (piece->range.to, request->edges[request->n_columns]) };
  const HecTime *ends = request->edges + 1;
  gsize first = hec_count_before (ends, request->n_columns, sizeof *ends, 0, range.from + 1);
  gsize n = hec_count_before (ends, request->n_columns, sizeof *ends, 0, range.to) + 1 - first;
  gboolean is_whole = n == 1 && hec_range_length (range) == hec_range_length (piece->range);
  g_autofree HecLosses *columns = g_new0 (HecLosses, n);
  g_autoptr (GError) error = NULL;
  gboolean is_known;

  g_mutex_lock (&self->lock);
  if ((is_known = is_whole && piece->is_known))
    columns[0] = piece->losses;
  g_mutex_unlock (&self->lock);

  if (!is_known && hec_monitor_report (request->monitor, job, request->n_pieces, &error))
    sweep (self, range, request->edges + first, columns, &error);

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  if (is_whole && error == NULL)
    {
      piece->losses = columns[0];
      piece->is_known = TRUE;
    }
  if (request->error == NULL)
    request->error = g_steal_pointer (&error);
  for (gsize i = 0; i < n; i++)
    for (guint loss = 0; loss < HEC_N_LOSSES; loss++)
      hec_time_add (&request->columns[first + i].time[loss], columns[i].time[loss]);
}

gboolean
hec_accounts_sample (HecAccounts *self,
                     const HecTime *edges,
                     guint n_columns,
                     HecLosses *columns,
                     HecMonitor *monitor,
                     GError **error)
{
  HecRange range = hec_log_clip (self->log, (HecRange){ edges[0], edges[n_columns] });
  Request request = { self, edges, n_columns, columns, .monitor = monitor };

  memset (columns, 0, n_columns * sizeof *columns);
  if (hec_range_length (range) == 0)
    return TRUE;

  request.first_piece = HEC_ARRAY_COUNT_BEFORE (self->pieces, Piece, range.to, range.from + 1);
  request.n_pieces =
      HEC_ARRAY_COUNT_BEFORE (self->pieces, Piece, range.from, range.to) - request.first_piece;
  hec_parallel_for (request.n_pieces, measure_piece, &request);
  if (request.error != NULL)
    g_propagate_error (error, request.error);
  return request.error == NULL;
}

gboolean
hec_accounts_measure (
    HecAccounts *self, HecRange range, HecLosses *losses, HecMonitor *monitor, GError **error)
{
  return hec_accounts_sample (self, (HecTime[]){ range.from, range.to }, 1, losses, monitor, error);
}

static void
add_pieces (HecAccounts *self, HecRange part)
{
  const HecLog *log = self->log;
  gsize step = MAX_PAUSES_IN_SWEEP / MAX (log->capabilities->len, 1) + 1;

  while (part.from < part.to)
    {
      gsize next = hec_log_count_collections_before (log, part.from + 1) + step;
      Piece piece = { part };

      if (next < log->collections->len)
        piece.range.to = MIN (part.to, hec_log_collection (log, next)->request);
      g_array_append_val (self->pieces, piece);
      part.from = piece.range.to;
    }
}

/* Returns: whether some capability is absent for longer than the runtime's start and end explain */
static gboolean
count_changes (const HecLog *log)
{
  HecTime least = HEC_TIME_MAX, most = 0;

  for (guint id = 0; id < log->capabilities->len; id++)
    {
      HecStateTimes states;

      hec_track_totals (hec_log_capability (log, id)->track, log->range, &states);
      least = MIN (least, states.time[HEC_STATE_DISABLED]);
      most = MAX (most, states.time[HEC_STATE_DISABLED]);
    }
  return most - least > MAX (HEC_MS, hec_range_length (log->range) / 100);
}

static GArray *
count_long_waits (const HecAccounts *self)
{
  const GArray *waits = hec_snapshots_get_long_waits (self->snapshots);
  GArray *counted = g_array_new (FALSE, FALSE, sizeof (CountedWait));

  for (guint i = 0; i < waits->len; i++)
    {
      const HecLongWait *wait = &g_array_index (waits, HecLongWait, i);
      CountedWait own = { wait->stretch.range.from, wait->thread,
                          count_of_stretch (self->log, wait->thread, wait->role, &wait->stretch) };

      if (own.count != UNCOUNTED)
        g_array_append_val (counted, own);
    }
  return counted;
}

/* Returns: the start of the first wait that is not counted alike in both, or HEC_TIME_MAX */
static HecTime
find_changed_wait (const GArray *a, const GArray *b)
{
  const CountedWait none = { HEC_TIME_MAX };

  for (guint i = 0; i < MAX (a->len, b->len); i++)
    {
      CountedWait x = i < a->len ? g_array_index (a, CountedWait, i) : none;
      CountedWait y = i < b->len ? g_array_index (b, CountedWait, i) : none;

      if (x.from != y.from || x.thread != y.thread || x.count != y.count)
        return MIN (x.from, y.from);
    }
  return HEC_TIME_MAX;
}

static void
take_over_pieces (HecAccounts *self, HecAccounts *earlier)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&earlier->lock);
  HecTime fork = hec_snapshots_find_fork (earlier->snapshots, self->snapshots);
  HecTime change = MIN (hec_joins_find_change (self->log, self->snapshots, fork),
                        find_changed_wait (earlier->long_waits, self->long_waits));

  if (self->count_changes != earlier->count_changes || self->is_ghc != earlier->is_ghc)
    return;

  for (guint i = 0; i < MIN (self->pieces->len, earlier->pieces->len); i++)
    if (g_array_index (self->pieces, Piece, i).range.to <= change)
      g_array_index (self->pieces, Piece, i) = g_array_index (earlier->pieces, Piece, i);
}

HecAccounts *
hec_accounts_new (const HecThreads *threads, HecAccounts *earlier)
{
  HecAccounts *self = g_atomic_rc_box_new0 (HecAccounts);

  self->snapshots = hec_snapshots_ref (hec_threads_get_snapshots (threads));
  self->log = hec_log_ref (hec_threads_get_log (threads));
  self->long_waits = count_long_waits (self);
  self->is_ghc = hec_log_is_ghc (self->log);
  self->flushes = hec_flushes_find (self->log);
  self->count_changes = count_changes (self->log);
  self->pieces = g_array_new (FALSE, FALSE, sizeof (Piece));
  g_mutex_init (&self->lock);
  for (gsize part = 0; part < hec_snapshots_count_parts (self->snapshots); part++)
    add_pieces (self, hec_log_clip (self->log, hec_snapshots_get_part (self->snapshots, part)));
  if (earlier != NULL)
    take_over_pieces (self, earlier);
  return self;
}

static void
accounts_clear (gpointer data)
{
  HecAccounts *self = data;

  g_mutex_clear (&self->lock);
  g_array_unref (self->pieces);
  g_array_unref (self->long_waits);
  g_ptr_array_unref (self->flushes);
  hec_snapshots_unref (self->snapshots);
  hec_log_unref (self->log);
}

HecAccounts *
hec_accounts_ref (HecAccounts *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hec_accounts_unref (HecAccounts *self)
{
  g_atomic_rc_box_release_full (self, accounts_clear);
}
