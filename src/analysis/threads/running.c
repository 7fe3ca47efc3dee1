#include "config.h"

#include "analysis/threads/running.h"

typedef struct
{
  HecRunning *running;
  HecRange range;
  HecMonitor *monitor;
  HecInterval *last;
  guint n_runs;
} Adder;

void
hec_running_init (HecRunning *self, const HecRunning *earlier)
{
  self->last_runs = g_array_new (FALSE, TRUE, sizeof (HecInterval));
  self->changed = earlier != NULL ? g_array_new (FALSE, FALSE, sizeof (guint32)) : NULL;
  if (earlier == NULL)
    {
      hec_id_map_init (&self->low);
      hec_id_map_init (&self->high);
      return;
    }
  hec_id_map_init_copy (&self->low, &earlier->low);
  hec_id_map_init_copy (&self->high, &earlier->high);
  g_array_append_vals (self->last_runs, earlier->last_runs->data, earlier->last_runs->len);
}

void
hec_running_clear (HecRunning *self)
{
  hec_id_map_clear (&self->low);
  hec_id_map_clear (&self->high);
  g_array_unref (self->last_runs);
  g_clear_pointer (&self->changed, g_array_unref);
}

static inline void
add_time (HecRunning *self, guint32 id, HecTime time)
{
  guint32 *low = hec_id_map_edit (&self->low, id);
  HecTime total = *low + time;

  if (G_UNLIKELY (total < 0 || total > G_MAXUINT32))
    {
      total = hec_running_get (self, id) + time;
      total = CLAMP (total, 0, HEC_TIME_MAX);
      *hec_id_map_edit (&self->high, id) = total >> 32;
    }
  *low = (guint32) total;
  if (self->changed != NULL)
    g_array_append_vals (self->changed, &(guint32){ id }, 1);
}

static gboolean
add_run (const HecInterval *run, gpointer data)
{
  Adder *self = data;
  HecRange range = { MAX (run->range.from, self->range.from), MIN (run->range.to, self->range.to) };

  add_time (self->running, (guint32) run->thread, hec_range_length (range));
  self->last->thread = run->thread;
  self->last->range = range;
  return ++self->n_runs % 65536 != 0 || hec_monitor_report (self->monitor, 0, 0, NULL);
}

void
hec_running_add_up (HecRunning *self, const HecLog *log, HecRange range, HecMonitor *monitor)
{
  Adder adder = { self, .monitor = monitor };

  g_array_set_size (self->last_runs, log->capabilities->len);
  for (guint id = 0; id < log->capabilities->len; id++)
    {
      /* A track only grows, so of the runs that were added, only the last can have changed. */
      adder.last = &g_array_index (self->last_runs, HecInterval, id);
      add_time (self, (guint32) adder.last->thread, -hec_range_length (adder.last->range));
      adder.last->range.to = adder.last->range.from;

      adder.range = hec_log_clip (log, range);
      adder.range.from = MAX (adder.range.from, adder.last->range.from);
      hec_track_foreach_run (hec_log_capability (log, id)->track, adder.range, add_run, &adder);
    }
}
