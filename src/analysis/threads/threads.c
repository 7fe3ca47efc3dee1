#include "config.h"

#include "analysis/threads/threads-private.h"

HecThreads *
hec_threads_new_empty (HecLog *log, HecRange range)
{
  HecThreads *self = g_atomic_rc_box_new0 (HecThreads);

  self->log = hec_log_ref (log);
  self->range = hec_log_counting_range (log, range);
  self->rows = g_array_new (FALSE, FALSE, sizeof (HecThreadRow));
  self->wide = g_array_new (FALSE, FALSE, sizeof (HecThreadTimes));
  self->shares = g_array_new (FALSE, FALSE, sizeof (HecShare));
  hec_id_map_init (&self->numbers);
  return self;
}

static void
threads_clear (gpointer data)
{
  HecThreads *self = data;

  hec_log_unref (self->log);
  g_array_unref (self->rows);
  g_array_unref (self->wide);
  g_array_unref (self->shares);
  hec_id_map_clear (&self->numbers);
  hec_running_clear (&self->running);
  g_clear_pointer (&self->snapshots, hec_snapshots_unref);
  g_clear_pointer (&self->marks, g_array_unref);
  g_clear_pointer (&self->saved, g_array_unref);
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

HecSnapshots *
hec_threads_get_snapshots (const HecThreads *self)
{
  return self->snapshots;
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

guint
hec_threads_get_migrations (const HecThreads *self, gsize index)
{
  return hec_threads_row_migrations (self, hec_threads_row (self, index));
}

guint
hec_threads_get_main_reason (const HecThreads *self, gsize index)
{
  const HecThreadRow *row = hec_threads_row (self, index);
  HecShare longest = { hec_threads_row_blocked_by (self, row, row->reason), 0, row->reason };

  for (const HecShare *share = hec_threads_share (self, row->shares); share != NULL;
       share = hec_threads_share (self, share->next))
    if (share->key < HEC_WAIT_KEY (0) && share->value > longest.value)
      longest = *share;
  return longest.key;
}

HecThread
hec_threads_get (const HecThreads *self, gsize index)
{
  const HecThreadRow *row = hec_threads_row (self, index);
  HecThreadTimes times = hec_threads_row_times (self, row);

  return (HecThread){
    .id = row->id,
    .system = row->role != HEC_ROLE_PROGRAM,
    .finished = row->finished,
    .life = hec_threads_row_life (self, row),
    .creator = row->creator != row->id ? (gint64) row->creator : HEC_NONE,
    .running = hec_running_get (&self->running, row->id),
    .runnable = self->has_waits ? times.runnable : HEC_NONE,
    .blocked = self->has_waits ? times.blocked : HEC_NONE,
  };
}

gssize
hec_threads_find (const HecThreads *self, guint32 id)
{
  return (gssize) hec_id_map_get (&self->numbers, id) - 1;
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
  const HecShare *owner =
      hec_threads_row_find_share (self, hec_threads_row (self, index), HEC_KEY_HOLE_OWNER);

  return owner != NULL ? owner->value : HEC_NONE;
}
