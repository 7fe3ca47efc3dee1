#include "analysis/gc/nonmoving-private.h"
#include "eventlog/reader.h"
#include "model/reading.h"

static const HecEventKind kinds[] = {
  HEC_EVENT_CONCURRENT_MARK_BEGIN,  HEC_EVENT_CONCURRENT_MARK_END,  HEC_EVENT_CONCURRENT_SYNC_BEGIN,
  HEC_EVENT_CONCURRENT_SWEEP_BEGIN, HEC_EVENT_CONCURRENT_SWEEP_END, HEC_EVENT_NONMOVING_CENSUS,
  HEC_EVENT_NONMOVING_CENSUS_LOG2,  HEC_EVENT_NONMOVING_PRUNED,
};

typedef struct
{
  HecNonmovingPhase phase;
  HecTime since; /* or HEC_NONE between phases */
} Open;

typedef struct
{
  const HecLog *log;
  HecNonmoving *result;
  Open *open; /* For each process. */
} Loader;

gboolean
hec_nonmoving_is_recorded (const HecLog *log)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (hec_reader_count (log->reader, kinds[i]) > 0)
      return TRUE;
  return FALSE;
}

gboolean
hec_nonmoving_has_phases (const HecLog *log)
{
  for (guint kind = HEC_EVENT_CONCURRENT_MARK_BEGIN; kind <= HEC_EVENT_CONCURRENT_SWEEP_END; kind++)
    if (hec_reader_count (log->reader, kind) > 0)
      return TRUE;
  return hec_nonmoving_is_recorded (log) && hec_log_records (log, HEC_CLASS_GC);
}

/* Ends whatever phase is open, leaving out the syncs within it. */
static void
end_phase (HecNonmovingProcess *process, Open *open, HecTime time)
{
  const HecRangeSet *syncs = process->phases[HEC_PHASE_SYNC];
  HecTime from = open->since;

  if (from == HEC_NONE)
    return;
  for (gsize i = hec_range_set_find (syncs, from, 0); i < syncs->items->len && from < time; i++)
    {
      HecRange sync = g_array_index (syncs->items, HecRangeSetItem, i).range;

      if (sync.from > from)
        hec_range_set_add (process->phases[open->phase], (HecRange){ from, MIN (sync.from, time) });
      from = sync.to;
    }
  if (from < time)
    hec_range_set_add (process->phases[open->phase], (HecRange){ from, time });
  open->since = HEC_NONE;
}

static void
add_census (HecNonmovingProcess *process, const HecEvent *event)
{
  gboolean is_log2 = event->kind == HEC_EVENT_NONMOVING_CENSUS_LOG2;
  HecSegmentCensus census = {
    .time = event->time,
    .block_size = is_log2
                      ? 1U << MIN (HEC_READ (event, NONMOVING_CENSUS_LOG2, log2_block_bytes), 30)
                      : HEC_READ (event, NONMOVING_CENSUS, block_bytes),
    .active = is_log2 ? HEC_READ (event, NONMOVING_CENSUS_LOG2, active_segments)
                      : HEC_READ (event, NONMOVING_CENSUS, active_segments),
    .filled = is_log2 ? HEC_READ (event, NONMOVING_CENSUS_LOG2, filled_segments)
                      : HEC_READ (event, NONMOVING_CENSUS, filled_segments),
    .live_blocks = is_log2 ? HEC_READ (event, NONMOVING_CENSUS_LOG2, live_blocks)
                           : HEC_READ (event, NONMOVING_CENSUS, live_blocks),
  };

  g_array_append_val (process->censuses, census);
}

static void
add_event (gpointer data, const HecEvent *event)
{
  Loader *self = data;
  guint index = hec_profile_process_of (self->log, event);
  HecNonmovingProcess *process = &self->result->processes[index];
  Open *open = &self->open[index];
  gint64 marked = hec_series_last_value (process->marked);

  switch (event->kind)
    {
    case HEC_EVENT_CONCURRENT_MARK_BEGIN:
    case HEC_EVENT_CONCURRENT_SWEEP_BEGIN:
      end_phase (process, open, event->time);
      *open =
          (Open){ event->kind == HEC_EVENT_CONCURRENT_MARK_BEGIN ? HEC_PHASE_MARK : HEC_PHASE_SWEEP,
                  event->time };
      break;
    case HEC_EVENT_CONCURRENT_MARK_END:
      hec_series_append (
          process->marked, event->time,
          hec_profile_add (MAX (marked, 0), HEC_READ (event, CONCURRENT_MARK_END, marked)));
      G_GNUC_FALLTHROUGH;
    case HEC_EVENT_CONCURRENT_SWEEP_END:
      end_phase (process, open, event->time);
      break;
    case HEC_EVENT_NONMOVING_CENSUS:
    case HEC_EVENT_NONMOVING_CENSUS_LOG2:
      add_census (process, event);
      break;
    case HEC_EVENT_NONMOVING_PRUNED:
      g_array_append_vals (process->prunings,
                           &(HecPruning){ event->time,
                                          HEC_READ (event, NONMOVING_PRUNED, pruned_segments),
                                          HEC_READ (event, NONMOVING_PRUNED, free_segments) },
                           1);
      break;
    default:
      break;
    }
}

/* The model has paired these already, as they are pauses. */
static void
copy_syncs (HecNonmoving *self, const HecLog *log)
{
  for (guint i = 0; i < log->collections->len; i++)
    {
      const HecCollection *collection = hec_log_collection (log, i);

      if (!collection->concurrent_sync)
        continue;

      guint process = hec_log_process_of (log, collection)->index;
      hec_range_set_add (self->processes[process].phases[HEC_PHASE_SYNC],
                         hec_collection_pause (collection));
    }
}

HecNonmoving *
hec_nonmoving_load (const HecLog *log, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecNonmoving) self = g_atomic_rc_box_new (HecNonmoving);
  g_autofree Open *open = g_new (Open, log->processes->len);

  *self = (HecNonmoving){ log->processes->len, g_new (HecNonmovingProcess, log->processes->len) };
  for (guint i = 0; i < self->n_processes; i++)
    {
      self->processes[i] = (HecNonmovingProcess){
        .phases = { hec_range_set_new (), hec_range_set_new (), hec_range_set_new () },
        .marked = hec_series_new (),
        .censuses = g_array_new (FALSE, FALSE, sizeof (HecSegmentCensus)),
        .prunings = g_array_new (FALSE, FALSE, sizeof (HecPruning)),
      };
      open[i].since = HEC_NONE;
    }

  copy_syncs (self, log);
  if (!hec_profile_read (log, kinds, G_N_ELEMENTS (kinds), add_event, &(Loader){ log, self, open },
                         monitor, error))
    return NULL;
  for (guint i = 0; i < self->n_processes; i++)
    end_phase (&self->processes[i], &open[i], log->range.to);
  return g_steal_pointer (&self);
}

HecNonmoving *
hec_nonmoving_ref (HecNonmoving *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_nonmoving (gpointer data)
{
  HecNonmoving *self = data;

  for (guint i = 0; i < self->n_processes; i++)
    {
      for (guint phase = 0; phase < HEC_N_PHASES; phase++)
        hec_range_set_free (self->processes[i].phases[phase]);
      hec_series_free (self->processes[i].marked);
      g_array_unref (self->processes[i].censuses);
      g_array_unref (self->processes[i].prunings);
    }
  g_free (self->processes);
}

void
hec_nonmoving_unref (HecNonmoving *self)
{
  g_atomic_rc_box_release_full (self, clear_nonmoving);
}
