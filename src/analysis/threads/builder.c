/* Adds up each thread's stretches while the scheduler is replayed. */
#include "config.h"

#include "analysis/threads/threads-private.h"

#include "base/parallel.h"

/* Returns: 1 more than the index of its row, which is made if need be */
static inline guint32
number_row (HecThreads *self, guint32 id, HecRole role, HecTime time)
{
  guint32 *number = hec_id_map_edit (&self->numbers, id);

  if (G_LIKELY (*number == 0))
    {
      *(HecThreadRow *) hec_packed_array_add (&self->rows) = (HecThreadRow){
        .start = time, .id = id, .creator = id, .role = role, .part = self->part
      };
      *number = self->rows.length;
      self->n_system += role != HEC_ROLE_PROGRAM;
    }
  return *number;
}

/* Returns: the share, until the next call. A new one has the value @first. */
static HecShare *
edit_share (HecThreads *self, HecThreadRow *row, guint key, gint64 first)
{
  HecShare *share;

  for (guint64 next = row->shares; next != 0; next = share->next)
    if ((share = hec_packed_array_edit (&self->shares, next - 1))->key == key)
      return share;

  share = hec_packed_array_add (&self->shares);
  *share = (HecShare){ first, row->shares, key };
  row->shares = self->shares.length;
  return share;
}

static void
add_black_hole (HecThreads *self, HecThreadRow *row, HecTime time, gint64 owner)
{
  HecShare *longest = edit_share (self, row, HEC_KEY_HOLE_TIME, HEC_NONE);

  if (time > longest->value)
    {
      longest->value = time;
      edit_share (self, row, HEC_KEY_HOLE_OWNER, owner)->value = owner;
    }
}

static G_GNUC_NO_INLINE void
share_out (HecThreads *self, HecThreadRow *row, const HecStretch *stretch, HecTime time)
{
  if (row->reason == 0)
    {
      row->reason = stretch->reason;
      row->wait = stretch->wait;
    }
  if (row->reason != stretch->reason)
    edit_share (self, row, stretch->reason, 0)->value += time;
  if (row->wait != stretch->wait)
    edit_share (self, row, HEC_WAIT_KEY (stretch->wait), 0)->value += time;
  if (stretch->cause != HEC_NONE)
    add_black_hole (self, row, time, stretch->cause);
}

/* Adds the part of @stretch that ends at @to and lasts for @length. */
static inline void
add_times (
    HecThreads *self, HecThreadRow *row, const HecStretch *stretch, HecTime to, HecTime length)
{
  row->lifetime = to - row->start;
  if (stretch->state == HEC_THREAD_RUNNABLE)
    row->runnable += length;
  if (stretch->state != HEC_THREAD_BLOCKED)
    return;

  row->blocked += length;
  if (row->reason != stretch->reason || row->wait != stretch->wait || stretch->cause != HEC_NONE)
    share_out (self, row, stretch, length);
}

static G_GNUC_NO_INLINE void
add_any_stretch (HecThreads *self, HecLiveThread *thread)
{
  const HecStretch *stretch = &thread->stretch;
  HecTime from = MAX (stretch->range.from, self->range.from);
  HecTime to = MAX (MIN (stretch->range.to, MIN (self->range.to, self->log->range.to)), from);
  gboolean finishes = stretch->finishes && stretch->range.to < self->range.to;
  gboolean starts_inside = stretch->range.from >= self->range.from;
  gboolean is_first = thread->data == NULL;

  /* A yield alone may only be one run nested in another. */
  if (!self->has_waits)
    self->has_waits = stretch->reason != 0 && stretch->reason != HEC_STOP_YIELD;
  if (from >= self->range.to || (!starts_inside && stretch->range.to <= from))
    return;
  if (is_first)
    {
      if (stretch->state == HEC_THREAD_UNKNOWN && !stretch->migrated)
        return;
      thread->data = GUINT_TO_POINTER (number_row (self, thread->id, thread->role, from));
    }

  gsize index = GPOINTER_TO_UINT (thread->data) - 1;
  HecThreadRow *row = hec_packed_array_edit (&self->rows, index);

  if (row->part != self->part)
    hec_threads_save_row (self, index, row);
  if (is_first && stretch->reason == 0 && starts_inside)
    row->creator = stretch->cause != HEC_NONE ? (guint32) stretch->cause : row->id;
  if (stretch->migrated && starts_inside)
    edit_share (self, row, HEC_KEY_MIGRATIONS, 0)->value++;
  if (stretch->state != HEC_THREAD_UNKNOWN || finishes)
    add_times (self, row, stretch, to, to - from);
  row->finished = finishes;
}

/* Most stretches lie within the range, in the middle of a life, and need none of the above. */
static void
add_stretch (HecLiveThread *thread, const HecStretch *stretch, gpointer data)
{
  HecThreads *self = data;
  HecRange range = stretch->range;
  HecThreadRow *row =
      hec_packed_array_peek (&self->rows, (gsize) GPOINTER_TO_UINT (thread->data) - 1);

  if (row != NULL && row->part == self->part && !row->finished && self->has_waits &&
      !stretch->migrated && !stretch->finishes && stretch->state != HEC_THREAD_UNKNOWN &&
      range.from >= self->range.from && range.to < self->range.to && range.to < self->log->range.to)
    add_times (self, row, stretch, range.to, range.to - range.from);
  else
    add_any_stretch (self, thread);
}

static gint
compare_ids (gconstpointer a, gconstpointer b)
{
  guint32 x = *(const guint32 *) a, y = *(const guint32 *) b;

  return (x > y) - (x < y);
}

static void
note_if_unseen (const HecThreads *self, guint32 id, GArray *unseen)
{
  if (hec_id_map_get (&self->numbers, id) == 0 && hec_running_get (&self->running, id) > 0)
    g_array_append_val (unseen, id);
}

/* In a damaged log, a track can have a run that the replay did not see within the range. */
static void
add_unseen (HecThreads *self, const HecThreads *earlier, gsize n_restored)
{
  const HecIdMap *halves[] = { &self->running.low, &self->running.high };
  g_autoptr (GArray) unseen = g_array_new (FALSE, FALSE, sizeof (guint32));
  HecRoleCache roles = { 0 };
  guint32 id;

  if (earlier == NULL)
    {
      for (gsize i = 0; i < G_N_ELEMENTS (halves); i++)
        for (gsize at = 0; hec_id_map_next (halves[i], &at, &id);)
          note_if_unseen (self, id, unseen);
    }
  else
    {
      for (gsize i = n_restored; i < earlier->rows.length; i++)
        note_if_unseen (self, hec_threads_row (earlier, i).id, unseen);
      for (guint i = 0; i < self->running.changed->len; i++)
        note_if_unseen (self, g_array_index (self->running.changed, guint32, i), unseen);
    }

  g_array_sort (unseen, compare_ids);
  for (guint i = 0; i < unseen->len; i++)
    {
      id = g_array_index (unseen, guint32, i);
      number_row (self, id, hec_role_of_thread (&roles, self->log, id), self->range.from);
    }
}

typedef struct
{
  HecThreads *threads;
  const HecThreads *earlier; /* nullable */
  HecReplay *replay;
  HecMonitor *monitor;
  GError *error;
} Passes;

static void
run_pass (guint job, gpointer data)
{
  Passes *passes = data;
  HecThreads *self = passes->threads;

  if (job == 0)
    {
      hec_replay_finish (passes->replay, &passes->error);
    }
  else
    {
      HecRunning running; /* Apart from @self, whose cache lines the other job is writing to. */

      hec_running_init (&running, passes->earlier != NULL ? &passes->earlier->running : NULL);
      hec_running_add_up (&running, self->log, self->range, passes->monitor);
      self->running = running;
    }
}

/* Takes the threads. */
static HecThreads *
run_passes (Passes passes, GError **error)
{
  g_autoptr (HecThreads) self = passes.threads;
  gsize n_restored = self->rows.length;
  HecSubscriber subscriber = { add_stretch, .user_data = self,
                               .on_snapshot = self->marks != NULL ? hec_threads_add_mark : NULL };

  hec_replay_subscribe (passes.replay, &subscriber);
  hec_parallel_for (2, run_pass, &passes);
  if (passes.error != NULL)
    {
      g_propagate_error (error, passes.error);
      return NULL;
    }
  add_unseen (self, passes.earlier, n_restored);
  hec_threads_finish (self);
  hec_threads_digest (self, passes.earlier);
  return hec_monitor_report (passes.monitor, 1, 1, error) ? g_steal_pointer (&self) : NULL;
}

HecThreads *
hec_threads_new_from_replay (
    HecLog *log, HecReplay *replay, const HecThreads *earlier, HecMonitor *monitor, GError **error)
{
  HecThreads *self = hec_threads_new_empty (log, log->range);
  gsize part = hec_replay_get_part (replay);

  self->has_waits = hec_log_records_waits (log);
  self->snapshots = hec_replay_take_snapshots (replay);
  if (hec_replay_may_go_on (replay))
    hec_threads_start_marks (self);
  if (part > 0)
    hec_threads_restore (self, earlier, part);
  return run_passes ((Passes){ self, part > 0 ? earlier : NULL, replay, monitor }, error);
}

HecThreads *
hec_threads_new (HecLog *log, HecRange range, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecReplay) replay = hec_replay_new_from (log, NULL, 0, monitor);
  g_autoptr (HecThreads) whole = hec_threads_new_from_replay (log, replay, NULL, monitor, error);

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
  HecThreads *self = hec_threads_new_empty (whole->log, range);

  self->has_waits = whole->has_waits;
  return run_passes ((Passes){ self, NULL, replay, monitor }, error);
}
