#include "config.h"

#include "analysis/sparks/sparks.h"
#include "eventlog/merge.h"

typedef struct
{
  gint64 thread;    /* The one that is running, or HEC_NONE */
  gint64 spark;     /* What it is working on: an index into the sizes, or HEC_NONE */
  HecTime since;    /* The spark has been credited up to here. */
  gboolean pending; /* A spark was taken with no thread running, so it is the next thread's. */
} Capability;

typedef struct
{
  GArray *sizes;         /* HecTime */
  GHashTable *suspended; /* From a stopped thread to its spark. */
  gsize n_open;
  HecTime last_start; /* Sparks that begin at or after this are left out. */
} Sizer;

static void
credit (Sizer *self, Capability *capability, HecTime now)
{
  if (capability->spark != HEC_NONE)
    {
      HecTime *size = &g_array_index (self->sizes, HecTime, capability->spark);

      *size = MIN (*size + MAX (now - capability->since, 0), HEC_TIME_MAX);
    }
  capability->since = now;
}

static void
end_spark (Sizer *self, Capability *capability)
{
  self->n_open -= capability->spark != HEC_NONE;
  capability->spark = HEC_NONE;
}

static void
begin_spark (Sizer *self, Capability *capability, HecTime now)
{
  end_spark (self, capability);
  if (now >= self->last_start)
    return;

  capability->spark = self->sizes->len;
  capability->pending = capability->thread == HEC_NONE;
  g_array_set_size (self->sizes, self->sizes->len + 1);
  self->n_open++;
}

static void
run_thread (Sizer *self, Capability *capability, guint32 thread)
{
  gpointer spark;

  capability->thread = thread;
  if (capability->pending)
    {
      capability->pending = FALSE;
      self->n_open -= g_hash_table_remove (self->suspended, GUINT_TO_POINTER (thread));
      return;
    }

  end_spark (self, capability);
  if (self->n_open > 0 &&
      g_hash_table_steal_extended (self->suspended, GUINT_TO_POINTER (thread), NULL, &spark))
    capability->spark = GPOINTER_TO_UINT (spark);
}

static void
stop_thread (Sizer *self, Capability *capability, const HecEvent *event)
{
  if (capability->spark != HEC_NONE && hec_event_stop_reason (event) != HEC_STOP_FINISHED)
    {
      g_hash_table_insert (self->suspended, GUINT_TO_POINTER (hec_event_thread (event)),
                           GUINT_TO_POINTER (capability->spark));
      capability->spark = HEC_NONE;
    }
  end_spark (self, capability);
  capability->thread = HEC_NONE;
  capability->pending = FALSE;
}

static void
take_event (Sizer *self, Capability *capability, const HecEvent *event)
{
  if (capability->thread != HEC_NONE)
    credit (self, capability, event->time);
  capability->since = event->time;

  if (event->kind == HEC_EVENT_RUN_THREAD)
    run_thread (self, capability, hec_event_thread (event));
  else if (event->kind == HEC_EVENT_STOP_THREAD)
    stop_thread (self, capability, event);
  else if (event->kind != HEC_EVENT_SPARK_FIZZLE)
    begin_spark (self, capability, event->time);
  else if (capability->thread != HEC_NONE) /* It is looking for another, so it is done. */
    end_spark (self, capability);
}

static Capability *
capabilities_at (const HecLog *log, HecTime time)
{
  Capability *capabilities = g_new (Capability, log->capabilities->len);

  for (guint id = 0; id < log->capabilities->len; id++)
    {
      HecInterval interval;
      gboolean found =
          hec_track_interval_at (hec_log_capability (log, id)->track, time - 1, &interval);

      capabilities[id] = (Capability){ found ? interval.thread : HEC_NONE, HEC_NONE };
    }
  return capabilities;
}

gboolean
hec_spark_sizes (
    const HecLog *log, HecRange range, HecDistribution *sizes, HecMonitor *monitor, GError **error)
{
  static const HecEventKind kinds[] = {
    HEC_EVENT_RUN_THREAD, HEC_EVENT_STOP_THREAD, HEC_EVENT_RUN_SPARK,    HEC_EVENT_STEAL_SPARK,
    HEC_EVENT_SPARK_RUN,  HEC_EVENT_SPARK_STEAL, HEC_EVENT_SPARK_FIZZLE,
  };
  HecRange counting = hec_log_counting_range (log, range);
  g_autofree Capability *capabilities = capabilities_at (log, counting.from);
  g_autoptr (GArray) values = g_array_new (FALSE, TRUE, sizeof (HecTime));
  g_autoptr (GHashTable) suspended = g_hash_table_new (NULL, NULL);
  Sizer self = { values, suspended, 0, counting.to };
  HecSelection selection;
  const HecEvent *event;

  hec_distribution_init (sizes, NULL, 0);
  if (hec_spark_sizes_lack (log) != HEC_CLASS_NONE)
    return TRUE;

  hec_selection_init_kinds (&selection, kinds, G_N_ELEMENTS (kinds));
  selection.range.from = counting.from;

  g_autoptr (HecMerge) merge = hec_merge_new (log->reader, &selection, monitor);
  while ((event = hec_merge_next (merge)) != NULL && (event->time < counting.to || self.n_open > 0))
    if ((guint) event->capability < log->capabilities->len)
      take_event (&self, &capabilities[event->capability], event);
  if (!hec_merge_check (merge, error))
    return FALSE;

  for (guint id = 0; id < log->capabilities->len; id++)
    if (capabilities[id].thread != HEC_NONE)
      credit (&self, &capabilities[id],
              MIN (log->range.to, hec_reader_known_until (
                                      log->reader, hec_reader_stream (log->reader, (gint) id))));
  hec_distribution_init (sizes, (const HecTime *) values->data, values->len);
  return TRUE;
}

HecEventClass
hec_spark_sizes_lack (const HecLog *log)
{
  if (!hec_log_records (log, HEC_CLASS_SPARKS))
    return HEC_CLASS_SPARKS;
  return hec_log_records (log, HEC_CLASS_SCHEDULER) ? HEC_CLASS_NONE : HEC_CLASS_SCHEDULER;
}
