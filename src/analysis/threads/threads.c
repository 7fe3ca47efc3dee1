#include "config.h"

#include "analysis/threads/threads-private.h"

#include "model/revisions.h"

HecThreads *
hec_threads_new_empty (HecLog *log, HecRange range)
{
  HecThreads *self = g_atomic_rc_box_new0 (HecThreads);

  self->log = hec_log_ref (log);
  self->range = hec_log_counting_range (log, range);
  self->revision = hec_log_get_revision (log);
  hec_packed_array_init (&self->rows, sizeof (HecThreadRow));
  hec_packed_array_init (&self->shares, sizeof (HecShare));
  hec_id_map_init (&self->numbers);
  return self;
}

void
hec_threads_finish (HecThreads *self)
{
  hec_packed_array_finish (&self->rows);
  hec_packed_array_finish (&self->shares);
  if (self->marks != NULL)
    hec_packed_array_finish (&self->saved);
}

static void
threads_clear (gpointer data)
{
  HecThreads *self = data;

  hec_log_unref (self->log);
  hec_packed_array_clear (&self->rows);
  hec_packed_array_clear (&self->shares);
  hec_id_map_clear (&self->numbers);
  hec_running_clear (&self->running);
  g_clear_pointer (&self->digests, g_array_unref);
  g_clear_pointer (&self->snapshots, hec_snapshots_unref);
  g_clear_pointer (&self->marks, g_array_unref);
  hec_packed_array_clear (&self->saved);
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
  return self->rows.length;
}

gsize
hec_threads_count_system (const HecThreads *self)
{
  return self->n_system;
}

static gint64
find_share (const HecThreads *self, gsize index, guint key, gint64 otherwise)
{
  for (HecShare share = { .next = hec_threads_row (self, index).shares };
       hec_threads_next_share (self, &share);)
    if (share.key == key)
      return share.value;
  return otherwise;
}

void
hec_threads_list_shares (const HecThreads *self, gsize index, gint64 shares[HEC_KEY_MIGRATIONS + 1])
{
  HecThreadRow row = hec_threads_row (self, index);

  memset (shares, 0, (HEC_KEY_MIGRATIONS + 1) * sizeof *shares);
  shares[row.reason] = shares[HEC_WAIT_KEY (row.wait)] = row.blocked;
  for (HecShare share = { .next = row.shares }; hec_threads_next_share (self, &share);)
    {
      if (share.key <= HEC_KEY_MIGRATIONS)
        shares[share.key] = share.value;
      if (share.key < HEC_KEY_MIGRATIONS)
        shares[share.key < HEC_WAIT_KEY (0) ? row.reason : HEC_WAIT_KEY (row.wait)] -= share.value;
    }
}

/* Returns: the blocked time under @key, which is a reason or a wait */
static HecTime
get_blocked_by (const HecThreads *self, gsize index, guint key)
{
  gint64 shares[HEC_KEY_MIGRATIONS + 1];

  hec_threads_list_shares (self, index, shares);
  return shares[key];
}

guint
hec_threads_get_migrations (const HecThreads *self, gsize index)
{
  return find_share (self, index, HEC_KEY_MIGRATIONS, 0);
}

guint
hec_threads_get_main_reason (const HecThreads *self, gsize index)
{
  HecThreadRow row = hec_threads_row (self, index);
  HecShare longest = { get_blocked_by (self, index, row.reason), 0, row.reason };

  for (HecShare share = { .next = row.shares }; hec_threads_next_share (self, &share);)
    if (share.key < HEC_WAIT_KEY (0) && share.value > longest.value)
      longest = share;
  return longest.key;
}

HecThread
hec_threads_get (const HecThreads *self, gsize index)
{
  HecThreadRow row = hec_threads_row (self, index);

  return (HecThread){
    .id = row.id,
    .system = row.role != HEC_ROLE_PROGRAM,
    .finished = row.finished,
    .life = hec_thread_row_life (row),
    .creator = row.creator != row.id ? (gint64) row.creator : HEC_NONE,
    .running = hec_running_get (&self->running, row.id),
    .runnable = self->has_waits ? row.runnable : HEC_NONE,
    .blocked = self->has_waits ? row.blocked : HEC_NONE,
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
  return self->has_waits ? get_blocked_by (self, index, reason) : HEC_NONE;
}

HecTime
hec_threads_get_waited_for (const HecThreads *self, gsize index, HecWait wait)
{
  return hec_threads_get_blocked_by (self, index, HEC_WAIT_KEY (wait));
}

gint64
hec_threads_get_black_hole_owner (const HecThreads *self, gsize index)
{
  return find_share (self, index, HEC_KEY_HOLE_OWNER, HEC_NONE);
}
