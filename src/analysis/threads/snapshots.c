#include "config.h"

#include "analysis/threads/replay-private.h"

/* In events. Snapshots are further apart where they are large, so all take a share of the log. */
#define MIN_SPACING 65536
#define SPACING_PER_THREAD 64

typedef struct
{
  HecTime time;
  GArray *threads; /* HecLiveThread */
  gint64 *running; /* Ids, or HEC_NONE. */
  guint n_capabilities;
} Snapshot;

static void
snapshot_clear (gpointer data)
{
  Snapshot *snapshot = data;

  g_array_unref (snapshot->threads);
  g_free (snapshot->running);
}

GArray *
hec_snapshots_new (void)
{
  GArray *snapshots = g_array_new (FALSE, FALSE, sizeof (Snapshot));

  g_array_set_clear_func (snapshots, snapshot_clear);
  return snapshots;
}

static gint
compare_ids (gconstpointer a, gconstpointer b)
{
  guint32 x = (*(HecLiveThread *const *) a)->id, y = (*(HecLiveThread *const *) b)->id;
  return (x > y) - (x < y);
}

GPtrArray *
hec_replay_list_threads (const HecReplay *self)
{
  GPtrArray *threads = g_ptr_array_sized_new (self->threads.count);

  for (gsize at = 0; at <= self->threads.mask; at++)
    if (self->threads.slots[at].value != NULL)
      g_ptr_array_add (threads, self->threads.slots[at].value);
  g_ptr_array_sort (threads, compare_ids);
  return threads;
}

void
hec_replay_take_snapshot (HecReplay *self, HecTime time)
{
  g_autoptr (GPtrArray) threads = hec_replay_list_threads (self);
  Snapshot snapshot = { time,
                        g_array_sized_new (FALSE, FALSE, sizeof (HecLiveThread), threads->len),
                        g_new (gint64, self->n_capabilities), self->n_capabilities };

  for (guint i = 0; i < threads->len; i++)
    g_array_append_vals (snapshot.threads, g_ptr_array_index (threads, i), 1);
  for (guint i = 0; i < self->n_capabilities; i++)
    snapshot.running[i] = self->running[i] != NULL ? (gint64) self->running[i]->id : HEC_NONE;
  g_array_append_val (self->options.snapshots, snapshot);

  self->until_snapshot = MIN_SPACING + (gint64) self->threads.mask +
                         SPACING_PER_THREAD * ((gint64) threads->len + self->n_capabilities);
}

HecTime
hec_replay_resume (HecReplay *self, const GArray *snapshots, HecTime time)
{
  gsize before = HEC_ARRAY_COUNT_BEFORE (snapshots, Snapshot, time, time + 1);
  const Snapshot *snapshot;

  if (before == 0)
    return 0;

  snapshot = &g_array_index (snapshots, Snapshot, before - 1);
  for (guint i = 0; i < snapshot->threads->len; i++)
    {
      HecLiveThread *thread =
          g_memdup2 (&g_array_index (snapshot->threads, HecLiveThread, i), sizeof *thread);

      thread->data = NULL;
      hec_key_map_set (&self->threads, (HecKey){ thread->id }, thread);
    }
  for (guint i = 0; i < snapshot->n_capabilities; i++)
    self->running[i] = hec_key_map_get (&self->threads, (HecKey){ snapshot->running[i] });
  return snapshot->time;
}
