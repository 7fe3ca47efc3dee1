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
} Snapshot;

struct HecSnapshots
{
  GArray *states;       /* Snapshot; the one at index i begins part i + 1 */
  HecKeyMap long_waits; /* HecStretch, by thread and start */
  GPtrArray *gaps;      /* These two are as in the replay. */
  gboolean shares_ids;
};

static void
snapshot_clear (gpointer data)
{
  Snapshot *snapshot = data;

  g_array_unref (snapshot->threads);
  g_free (snapshot->running);
}

HecSnapshots *
hec_replay_take_snapshots (HecReplay *self)
{
  HecSnapshots *snapshots = g_new0 (HecSnapshots, 1);

  snapshots->states = g_array_new (FALSE, FALSE, sizeof (Snapshot));
  g_array_set_clear_func (snapshots->states, snapshot_clear);
  hec_key_map_init (&snapshots->long_waits);
  snapshots->gaps = self->gaps != NULL ? g_ptr_array_ref (self->gaps) : NULL;
  snapshots->shares_ids = self->shares_ids;
  self->until_snapshot = MIN_SPACING;
  return self->snapshots = snapshots;
}

void
hec_snapshots_free (HecSnapshots *self)
{
  g_array_unref (self->states);
  hec_key_map_clear (&self->long_waits, g_free);
  g_clear_pointer (&self->gaps, g_ptr_array_unref);
  g_free (self);
}

gsize
hec_snapshots_count_parts (const HecSnapshots *self)
{
  return self->states->len + 1;
}

gsize
hec_snapshots_find_part (const HecSnapshots *self, HecTime time)
{
  return HEC_ARRAY_COUNT_BEFORE (self->states, Snapshot, time, time + 1);
}

HecRange
hec_snapshots_get_part (const HecSnapshots *self, gsize part)
{
  return (HecRange){
    part > 0 ? g_array_index (self->states, Snapshot, part - 1).time : 0,
    part < self->states->len ? g_array_index (self->states, Snapshot, part).time : HEC_TIME_MAX,
  };
}

void
hec_snapshots_note_wait (HecSnapshots *self, const HecLiveThread *thread)
{
  if (thread->stretch.wait != HEC_WAIT_UNKNOWN)
    g_free (hec_key_map_set (&self->long_waits, (HecKey){ thread->id, thread->stretch.range.from },
                             g_memdup2 (&thread->stretch, sizeof thread->stretch)));
}

void
hec_snapshots_recall_wait (const HecSnapshots *self, HecLiveThread *thread)
{
  HecRange range = thread->stretch.range;
  const HecStretch *whole = hec_key_map_get (&self->long_waits, (HecKey){ thread->id, range.from });

  if (whole != NULL)
    {
      thread->stretch = *whole;
      thread->stretch.range = range;
      thread->stretch.finishes = FALSE;
    }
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
hec_replay_add_snapshot (HecReplay *self, HecTime time)
{
  g_autoptr (GPtrArray) threads = hec_replay_list_threads (self);
  Snapshot snapshot = { time,
                        g_array_sized_new (FALSE, FALSE, sizeof (HecLiveThread), threads->len),
                        g_new (gint64, self->n_capabilities) };

  for (guint i = 0; i < threads->len; i++)
    g_array_append_vals (snapshot.threads, g_ptr_array_index (threads, i), 1);
  for (guint i = 0; i < self->n_capabilities; i++)
    snapshot.running[i] = self->running[i] != NULL ? (gint64) self->running[i]->id : HEC_NONE;
  g_array_append_val (self->snapshots->states, snapshot);

  self->last_snapshot = time;
  self->until_snapshot = MIN_SPACING + (gint64) self->threads.mask +
                         SPACING_PER_THREAD * ((gint64) threads->len + self->n_capabilities);
}

void
hec_replay_resume (HecReplay *self, const HecSnapshots *snapshots, HecRange range)
{
  gsize first = hec_snapshots_find_part (snapshots, range.from);
  gsize last = hec_snapshots_find_part (snapshots, MAX (range.to - 1, range.from));
  const Snapshot *snapshot;

  self->resumed = snapshots;
  self->gaps = snapshots->gaps != NULL ? g_ptr_array_ref (snapshots->gaps) : NULL;
  self->shares_ids = snapshots->shares_ids;
  self->now = hec_snapshots_get_part (snapshots, first).from;
  self->selection.range = (HecRange){ self->now, hec_snapshots_get_part (snapshots, last).to };
  if (first == 0)
    return;

  snapshot = &g_array_index (snapshots->states, Snapshot, first - 1);
  for (guint i = 0; i < snapshot->threads->len; i++)
    {
      HecLiveThread *thread =
          g_memdup2 (&g_array_index (snapshot->threads, HecLiveThread, i), sizeof *thread);

      thread->data = thread->clock = NULL;
      hec_key_map_set (&self->threads, (HecKey){ thread->id }, thread);
    }
  for (guint i = 0; i < self->n_capabilities; i++)
    self->running[i] = hec_key_map_get (&self->threads, (HecKey){ snapshot->running[i] });
}
