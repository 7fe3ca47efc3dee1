#include "config.h"

#include "analysis/threads/history.h"

#include "analysis/threads/threads-private.h"

/* Totals are kept before every so many stretches. */
#define TOTALS_SPACING 16

typedef struct
{
  HecTime time[HEC_N_THREAD_STATES];
} Totals;

static void
history_clear (gpointer data)
{
  HecThreadHistory *self = data;

  g_array_unref (self->stretches);
  g_array_unref (self->totals);
  hec_snapshots_unref (self->snapshots);
}

HecThreadHistory *
hec_thread_history_ref (HecThreadHistory *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
hec_thread_history_unref (HecThreadHistory *self)
{
  g_atomic_rc_box_release_full (self, history_clear);
}

static void
add_stretch (HecLiveThread *thread, const HecStretch *stretch, gpointer data)
{
  HecThreadHistory *self = data;

  if (thread->id == self->thread && stretch->range.to >= self->fork &&
      (hec_range_length (stretch->range) > 0 || stretch->migrated ||
       stretch->cause_capability != HEC_NONE))
    g_array_append_vals (self->stretches, stretch, 1);
}

static void
add_up (HecThreadHistory *self)
{
  Totals totals = { { 0 } };

  for (gsize i = 0; i <= self->stretches->len; i++)
    {
      if (i % TOTALS_SPACING == 0)
        g_array_append_val (self->totals, totals);
      if (i < self->stretches->len)
        totals.time[hec_thread_history_stretch (self, i)->state] +=
            hec_range_length (hec_thread_history_stretch (self, i)->range);
    }
}

/* Takes @self, and adds the stretches that end at or after its fork. */
static HecThreadHistory *
complete (HecThreadHistory *self, const HecThreads *threads, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecThreadHistory) history = self;
  gssize index = hec_threads_find (threads, self->thread);

  if (index != HEC_NONE)
    {
      HecThread thread = hec_threads_get (threads, index);
      HecReplayOptions options = {
        .range = { MAX (thread.life.from, self->fork),
                   thread.finished ? thread.life.to + 1 : HEC_TIME_MAX },
        .on_stretch = add_stretch,
        .user_data = self,
        .resume = threads->snapshots,
      };
      g_autoptr (HecReplay) replay = hec_replay_new (threads->log, &options, monitor);

      if (hec_range_length (options.range) > 0 && !hec_replay_finish (replay, error))
        return NULL;
    }
  add_up (self);
  return g_steal_pointer (&history);
}

static HecThreadHistory *
history_new_empty (const HecThreads *threads, guint32 thread)
{
  HecThreadHistory *self = g_atomic_rc_box_new0 (HecThreadHistory);

  self->thread = thread;
  self->stretches = g_array_new (FALSE, FALSE, sizeof (HecStretch));
  self->totals = g_array_new (FALSE, FALSE, sizeof (Totals));
  self->snapshots = hec_snapshots_ref (threads->snapshots);
  return self;
}

HecThreadHistory *
hec_thread_history_new (const HecThreads *threads,
                        guint32 thread,
                        HecMonitor *monitor,
                        GError **error)
{
  return complete (history_new_empty (threads, thread), threads, monitor, error);
}

HecThreadHistory *
hec_thread_history_new_after (const HecThreadHistory *earlier,
                              const HecThreads *threads,
                              HecMonitor *monitor,
                              GError **error)
{
  HecThreadHistory *self = history_new_empty (threads, earlier->thread);

  self->fork = hec_snapshots_find_fork (earlier->snapshots, self->snapshots);
  g_array_append_vals (self->stretches, earlier->stretches->data,
                       hec_thread_history_find (earlier, self->fork - 1));
  return complete (self, threads, monitor, error);
}

gsize
hec_thread_history_find (const HecThreadHistory *self, HecTime time)
{
  return HEC_ARRAY_COUNT_BEFORE (self->stretches, HecStretch, range.to, time + 1);
}

void
hec_thread_history_totals (const HecThreadHistory *self,
                           HecTime time,
                           HecTime totals[HEC_N_THREAD_STATES])
{
  gsize last = hec_thread_history_find (self, time);

  memcpy (totals, &g_array_index (self->totals, Totals, last / TOTALS_SPACING), sizeof (Totals));
  for (gsize i = last - last % TOTALS_SPACING; i <= last && i < self->stretches->len; i++)
    totals[hec_thread_history_stretch (self, i)->state] +=
        hec_range_overlap (hec_thread_history_stretch (self, i)->range, (HecRange){ 0, time });
}

const HecStretch *
hec_thread_history_find_wakeup (const HecThreadHistory *self, HecTime time)
{
  gsize at = hec_thread_history_find (self, time), n = self->stretches->len;

  while (at < n && hec_thread_history_stretch (self, at)->state == HEC_THREAD_BLOCKED)
    at++;
  for (at = MIN (at + 1, n); at > 0; at--)
    if (hec_thread_history_stretch (self, at - 1)->cause_capability != HEC_NONE)
      return hec_thread_history_stretch (self, at - 1);
  return NULL;
}
