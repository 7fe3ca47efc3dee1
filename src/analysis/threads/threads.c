#include "config.h"

#include "analysis/threads/threads-private.h"

#include "analysis/threads/running.h"
#include "base/parallel.h"

#define PAGE_LENGTH HEC_THREAD_PAGE_LENGTH

static void
threads_clear (gpointer data)
{
  HecThreads *self = data;

  hec_log_unref (self->log);
  g_array_unref (self->rows);
  g_array_unref (self->shares);
  g_array_unref (self->labels);
  g_clear_pointer (&self->snapshots, hec_snapshots_free);
  g_clear_pointer (&self->foreign, g_ptr_array_unref);
  hec_key_map_clear (&self->pages, g_free);
  hec_key_map_clear (&self->black_holes, g_free);
}

HecThreads *
hec_threads_ref (HecThreads *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hec_threads_unref (HecThreads *self)
{
  g_atomic_rc_box_release_full (self, threads_clear);
}

/* Returns: 1 more than the index of its row, which is made if need be */
static guint32
number_row (HecThreads *self, guint32 id, HecTime time)
{
  guint32 *page = hec_key_map_get (&self->pages, (HecKey){ id / PAGE_LENGTH });

  if (page == NULL)
    {
      page = g_new0 (guint32, PAGE_LENGTH);
      hec_key_map_set (&self->pages, (HecKey){ id / PAGE_LENGTH }, page);
    }
  if (page[id % PAGE_LENGTH] == 0)
    {
      HecThreadRow row = { .life = { time, time }, .creator = HEC_NONE, .id = id };

      g_array_append_val (self->rows, row);
      page[id % PAGE_LENGTH] = self->rows->len;
    }
  return page[id % PAGE_LENGTH];
}

static void
add_share (HecThreads *self, HecThreadRow *row, guint key, HecTime time)
{
  HecShare added = { time, row->shares, key };

  for (guint32 next = row->shares; next != 0;)
    {
      HecShare *share = &g_array_index (self->shares, HecShare, next - 1);

      if (share->key == key)
        {
          share->time += time;
          return;
        }
      next = share->next;
    }
  g_array_append_val (self->shares, added);
  row->shares = self->shares->len;
}

typedef struct
{
  HecTime wait;
  gint64 owner;
} BlackHole;

static void
add_black_hole (HecThreads *self, guint32 id, BlackHole hole)
{
  const BlackHole *longest = hec_key_map_get (&self->black_holes, (HecKey){ id });

  if (longest == NULL || hole.wait > longest->wait)
    g_free (hec_key_map_set (&self->black_holes, (HecKey){ id }, g_memdup2 (&hole, sizeof hole)));
}

static void
add_blocked (HecThreads *self, HecThreadRow *row, const HecStretch *stretch, HecTime time)
{
  if (row->reason == 0)
    {
      row->reason = stretch->reason;
      row->wait = stretch->wait;
    }
  if (row->reason != stretch->reason)
    add_share (self, row, stretch->reason, time);
  if (row->wait != stretch->wait)
    add_share (self, row, HEC_WAIT_KEY (stretch->wait), time);
  row->blocked += time;
  if (stretch->cause != HEC_NONE)
    add_black_hole (self, row->id, (BlackHole){ time, stretch->cause });
}

/* Calls end in order, but a long one can begin before many that have ended already. */
static void
add_foreign_call (HecThreads *self, const HecStretch *call)
{
  if (self->foreign != NULL && call->capability != HEC_NONE &&
      hec_range_length (call->range) >= HEC_LEAST_FOREIGN_CALL)
    {
      HecRangeSet *calls = g_ptr_array_index (self->foreign, call->capability);

      hec_range_set_truncate (calls, call->range.from);
      hec_range_set_add (calls, call->range);
    }
}

static void
add_stretch (HecLiveThread *thread, const HecStretch *stretch, gpointer data)
{
  HecThreads *self = data;
  HecTime from = MAX (stretch->range.from, self->range.from);
  HecTime to = MAX (MIN (stretch->range.to, MIN (self->range.to, self->log->range.to)), from);
  gboolean finishes = stretch->finishes && stretch->range.to < self->range.to;
  gboolean starts_inside = stretch->range.from >= self->range.from;
  HecThreadRow *row;

  /* A yield alone may only be one run nested in another. */
  self->has_waits |= stretch->reason != 0 && stretch->reason != HEC_STOP_YIELD;
  if (G_UNLIKELY (starts_inside ? from >= self->range.to : stretch->range.to <= from))
    return;
  if (G_UNLIKELY (thread->data == NULL))
    {
      if (stretch->state == HEC_THREAD_UNKNOWN && !stretch->migrated)
        return;
      thread->data = GUINT_TO_POINTER (number_row (self, thread->id, from));
      if (stretch->reason == 0 && starts_inside)
        hec_threads_row (self, GPOINTER_TO_UINT (thread->data) - 1)->creator = stretch->cause;
    }

  row = hec_threads_row (self, GPOINTER_TO_UINT (thread->data) - 1);
  row->finished = finishes;
  row->migrations += stretch->migrated && starts_inside;
  if (G_LIKELY (stretch->state != HEC_THREAD_UNKNOWN || finishes))
    row->life.to = to;
  if (stretch->state == HEC_THREAD_RUNNABLE)
    row->runnable += to - from;
  else if (stretch->state == HEC_THREAD_BLOCKED)
    {
      add_blocked (self, row, stretch, to - from);
      if (stretch->wait == HEC_WAIT_FOREIGN && thread->role == HEC_ROLE_PROGRAM)
        add_foreign_call (self, stretch);
    }
}

static void
add_running (HecThreads *self, const HecRunningPage *page)
{
  for (guint32 slot = 0; slot < PAGE_LENGTH; slot++)
    if (page->times[slot] > 0)
      {
        guint32 number = number_row (self, page->first_id + slot, page->first_run);

        hec_threads_row (self, number - 1)->running = page->times[slot];
      }
}

typedef struct
{
  HecThreads *threads;
  HecReplay *replay;
  HecMonitor *monitor;
  GError *error;
  GArray *running;
} Passes;

static void
run_pass (guint job, gpointer data)
{
  Passes *passes = data;

  if (job == 0)
    hec_replay_finish (passes->replay, &passes->error);
  else
    passes->running =
        hec_running_add_up (passes->threads->log, passes->threads->range, passes->monitor);
}

static gboolean
add_times (HecThreads *self, HecReplay *replay, HecMonitor *monitor, GError **error)
{
  Passes passes = { self, replay, monitor };

  hec_parallel_for (2, run_pass, &passes);
  for (guint i = 0; i < passes.running->len && passes.error == NULL; i++)
    add_running (self, &g_array_index (passes.running, HecRunningPage, i));
  g_array_unref (passes.running);
  if (passes.error == NULL)
    return hec_monitor_report (monitor, 1, 1, error);
  g_propagate_error (error, passes.error);
  return FALSE;
}

static void
add_labels (HecThreads *self)
{
  g_autoptr (GHashTable) numbers =
      g_hash_table_new (NULL, NULL); /* Equal labels are one pointer. */

  for (gsize i = 0; i < self->rows->len; i++)
    {
      HecThreadRow *row = hec_threads_row (self, i);
      const char *text = hec_log_thread_label (self->log, row->id);
      guint number = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, text));

      if (number == 0)
        {
          HecThreadLabel label = { text, hec_role_of_label (text) != HEC_ROLE_PROGRAM };

          number = g_array_append_val (self->labels, label)->len;
          g_hash_table_insert (numbers, (gpointer) text, GUINT_TO_POINTER (number));
        }
      row->label = number - 1;
      self->n_system += hec_threads_row_label (self, row)->is_system;
    }
}

static HecThreads *
build (HecLog *log,
       const HecThreads *whole,
       HecRange range,
       HecReplay *replay,
       HecMonitor *monitor,
       GError **error)
{
  g_autoptr (HecThreads) self = g_atomic_rc_box_new0 (HecThreads);

  self->log = hec_log_ref (log);
  self->range = hec_log_counting_range (log, range);
  self->has_waits = whole != NULL ? whole->has_waits : hec_log_records_waits (log);
  self->rows = g_array_new (FALSE, FALSE, sizeof (HecThreadRow));
  self->shares = g_array_new (FALSE, FALSE, sizeof (HecShare));
  self->labels = g_array_new (FALSE, FALSE, sizeof (HecThreadLabel));
  hec_key_map_init (&self->pages);
  hec_key_map_init (&self->black_holes);
  if (whole == NULL)
    {
      self->snapshots = hec_replay_take_snapshots (replay);
      self->foreign = g_ptr_array_new_with_free_func ((GDestroyNotify) hec_range_set_free);
      while (self->foreign->len < log->capabilities->len)
        g_ptr_array_add (self->foreign, hec_range_set_new ());
    }

  if (hec_range_length (self->range) > 0)
    hec_replay_subscribe (replay, &(HecSubscriber){ add_stretch, .user_data = self });
  if (!add_times (self, replay, monitor, error))
    return NULL;
  add_labels (self);
  return g_steal_pointer (&self);
}

HecThreads *
hec_threads_new_from_replay (HecLog *log, HecReplay *replay, HecMonitor *monitor, GError **error)
{
  return build (log, NULL, log->range, replay, monitor, error);
}

HecThreads *
hec_threads_new (HecLog *log, HecRange range, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecReplay) replay =
      hec_replay_new (log, &(HecReplayOptions){ { 0, HEC_TIME_MAX } }, monitor);
  g_autoptr (HecThreads) whole = hec_threads_new_from_replay (log, replay, monitor, error);

  return whole != NULL ? hec_threads_narrow (whole, range, monitor, error) : NULL;
}

HecThreads *
hec_threads_narrow (HecThreads *whole, HecRange range, HecMonitor *monitor, GError **error)
{
  HecRange counting = hec_log_counting_range (whole->log, range);

  if (counting.from == whole->range.from && counting.to == whole->range.to)
    return hec_threads_ref (whole);

  g_autoptr (HecReplay) replay = hec_replay_new (
      whole->log, &(HecReplayOptions){ counting, .resume = whole->snapshots }, monitor);
  return build (whole->log, whole, range, replay, monitor, error);
}

const HecSnapshots *
hec_threads_get_snapshots (const HecThreads *self)
{
  return self->snapshots;
}

const HecRangeSet *
hec_threads_get_foreign_calls (const HecThreads *self, guint capability)
{
  return g_ptr_array_index (self->foreign, capability);
}

HecLog *
hec_threads_get_log (const HecThreads *self)
{
  return self->log;
}

gsize
hec_threads_get_count (const HecThreads *self)
{
  return self->rows->len;
}

gsize
hec_threads_count_system (const HecThreads *self)
{
  return self->n_system;
}

static guint
find_main_reason (const HecThreads *self, const HecThreadRow *row)
{
  HecShare longest = { hec_threads_row_blocked_by (self, row, row->reason), 0, row->reason };

  for (guint32 next = row->shares; next != 0;)
    {
      const HecShare *share = &g_array_index (self->shares, HecShare, next - 1);

      if (share->key < HEC_WAIT_KEY (0) && share->time > longest.time)
        longest = *share;
      next = share->next;
    }
  return longest.key;
}

HecThread
hec_threads_get (const HecThreads *self, gsize index)
{
  const HecThreadRow *row = hec_threads_row (self, index);

  return (HecThread){
    .id = row->id,
    .system = hec_threads_row_label (self, row)->is_system,
    .finished = row->finished,
    .life = row->life,
    .creator = row->creator,
    .running = row->running,
    .runnable = self->has_waits ? row->runnable : HEC_NONE,
    .blocked = self->has_waits ? row->blocked : HEC_NONE,
    .main_reason = find_main_reason (self, row),
    .migrations = row->migrations,
  };
}

gssize
hec_threads_find (const HecThreads *self, guint32 id)
{
  const guint32 *page = hec_key_map_get (&self->pages, (HecKey){ id / PAGE_LENGTH });
  return page != NULL ? (gssize) page[id % PAGE_LENGTH] - 1 : HEC_NONE;
}

HecTime
hec_threads_get_blocked_by (const HecThreads *self, gsize index, guint reason)
{
  return self->has_waits ? hec_threads_row_blocked_by (self, hec_threads_row (self, index), reason)
                         : HEC_NONE;
}

HecTime
hec_threads_get_waited_for (const HecThreads *self, gsize index, HecWait wait)
{
  return hec_threads_get_blocked_by (self, index, HEC_WAIT_KEY (wait));
}

gint64
hec_threads_get_black_hole_owner (const HecThreads *self, gsize index)
{
  const BlackHole *hole =
      hec_key_map_get (&self->black_holes, (HecKey){ hec_threads_row (self, index)->id });
  return hole != NULL ? hole->owner : HEC_NONE;
}
