#include "config.h"

#include "analysis/summary/gc-load.h"

/* Without scheduler events all but GC is unknown, and that says nothing of when it ran. */
static HecTime
time_present (const HecCapability *capability, HecRange range)
{
  gboolean is_scheduled = (capability->process->classes & HEC_CLASS_SCHEDULER) != 0;
  HecStateTimes states;

  hec_track_totals (capability->track, range, &states);
  return hec_range_length (range) - states.time[HEC_STATE_DISABLED] -
         (is_scheduled ? states.time[HEC_STATE_UNKNOWN] : 0);
}

/* Returns: (transfer full): a load for each process, with only its elapsed time filled in */
static HecGcLoad *
list_loads (const HecLog *log, HecRange range)
{
  guint n = log->processes->len;
  HecGcLoad *loads = g_new0 (HecGcLoad, n);

  for (guint i = 0; i < n; i++)
    loads[i] = (HecGcLoad){ hec_log_process (log, i),
                            n > 1 ? 1 : (double) MAX (hec_range_length (range), 1) };
  for (guint id = 0; id < log->capabilities->len && n > 1; id++)
    {
      const HecCapability *capability = hec_log_capability (log, id);
      HecGcLoad *load = &loads[capability->process->index];
      double present = (double) time_present (capability, range);

      load->elapsed = MAX (load->elapsed, present);
    }
  return loads;
}

double
hec_gc_load_total_elapsed (const HecLog *log, HecRange range)
{
  g_autofree HecGcLoad *loads = list_loads (log, hec_log_clip (log, range));
  double total = 0;

  for (guint i = 0; i < log->processes->len; i++)
    if (loads[i].process->classes & HEC_CLASS_GC)
      total += loads[i].elapsed;
  return total;
}

static void
add_collections (const HecLog *log, HecRange range, HecGcLoad *loads)
{
  HecRange counting = hec_log_counting_range (log, range);
  HecTime earliest = range.from;
  gsize end = hec_log_count_collections_before (log, counting.to);

  for (guint i = 0; i < log->processes->len; i++)
    earliest = MIN (earliest, hec_range_set_start_at (loads[i].process->pauses, range.from));

  for (gsize i = hec_log_count_collections_before (log, earliest); i < end; i++)
    {
      const HecCollection *collection = hec_log_collection (log, i);
      HecGcLoad *load = &loads[hec_log_process_of (log, collection)->index];
      HecTime time = hec_range_overlap ((HecRange){ collection->start, collection->end }, range);
      HecTime pause = hec_range_overlap (hec_collection_pause (collection), range);

      if (collection->concurrent_sync)
        continue;
      load->time = MIN (load->time + time, HEC_TIME_MAX);
      load->sync = MIN (load->sync + pause - time, HEC_TIME_MAX);
      load->collections += collection->request >= counting.from;
    }
}

static double
rank (const HecGcLoad *load, gboolean by_sync, HecTime least)
{
  HecTime spent = by_sync ? load->sync : load->time;

  return spent >= least ? (double) spent / load->elapsed : -1;
}

HecGcLoad
hec_gc_load_find_worst (const HecLog *log, HecRange range, gboolean by_sync, HecTime least)
{
  HecRange clipped = hec_log_clip (log, range);
  g_autofree HecGcLoad *loads = list_loads (log, clipped);
  guint worst = 0;

  add_collections (log, clipped, loads);
  for (guint i = 1; i < log->processes->len; i++)
    if (rank (&loads[i], by_sync, least) > rank (&loads[worst], by_sync, least))
      worst = i;
  return loads[worst];
}
