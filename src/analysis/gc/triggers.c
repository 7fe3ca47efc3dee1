/* GHC starts a collection in five ways, and each leaves its own trace:
 *
 * - at exit it collects once more, and then deletes its capabilities;
 * - a census is taken within the collection that was started for it;
 * - when the nursery is full, the leader's thread has just stopped with a heap overflow;
 * - performGC is a foreign call, so one of the program's threads has just stopped for that;
 * - the idle timer fires only after none of the program's threads has run for a while. */
#include "config.h"

#include "analysis/gc/triggers.h"

#include "analysis/threads/roles.h"
#include "model/reading.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

/* The idle timer counts in ticks of 10 ms, so it cannot fire much sooner than this. */
#define LEAST_IDLE_GAP (5 * HEC_MS)

/* A caller of performGC may have to wait for a capability, and so for a time slice or two. */
#define LONGEST_CALL_DELAY (50 * HEC_MS)

struct HecTriggers
{
  const HecLog *log;
  GArray *censuses; /* HecTime, ascending */
};

HecTriggers *
hec_triggers_new (const HecLog *log)
{
  return g_memdup2 (&(HecTriggers){ log }, sizeof (HecTriggers));
}

void
hec_triggers_free (HecTriggers *self)
{
  g_clear_pointer (&self->censuses, g_array_unref);
  g_free (self);
}

static void
add_census (gpointer data, const HecEvent *event)
{
  HecTriggers *self = data;

  g_array_append_vals (self->censuses, &event->time, 1);
}

static gboolean
holds_census (HecTriggers *self, const HecCollection *collection)
{
  static const HecEventKind kind = HEC_EVENT_HEAP_SAMPLE_BEGIN;

  if (!self->log->has_kind[kind] || collection->generation == 0)
    return FALSE;

  /* Whoever reads the profile itself meets any error in reading, and reports it. */
  if (g_once_init_enter (&self->censuses))
    {
      HecTriggers found = { self->log, g_array_new (FALSE, FALSE, sizeof (HecTime)) };

      hec_profile_read (self->log, &kind, 1, add_census, &found, NULL, NULL);
      g_once_init_leave (&self->censuses, found.censuses);
    }

  gsize next = hec_count_before (self->censuses->data, self->censuses->len, sizeof (HecTime), 0,
                                 collection->request);
  return next < self->censuses->len &&
         g_array_index (self->censuses, HecTime, next) <= collection->end;
}

/* Returns: the time between the pause before and @collection */
static HecRange
find_lead_up (const HecLog *log, const HecCollection *collection)
{
  const HecRangeSet *pauses = hec_log_process_of (log, collection)->pauses;
  gsize index = hec_range_set_find (pauses, collection->request, 0);

  return (HecRange){
    index > 0 ? g_array_index (pauses->items, HecRangeSetItem, index - 1).range.to : 0,
    collection->request,
  };
}

static gboolean
follows_heap_overflow (const HecLog *log, const HecCollection *collection)
{
  HecInterval run;

  return collection->leader < log->capabilities->len &&
         hec_track_last_run (hec_log_capability (log, collection->leader)->track,
                             (HecRange){ 0, collection->request }, &run) &&
         run.stop_reason == HEC_STOP_HEAP_OVERFLOW;
}

gboolean
hec_collection_is_at_exit (const HecLog *log, const HecCollection *collection)
{
  const HecCollection *last = hec_log_collection (log, log->collections->len - 1);
  const HecProcess *process = hec_log_process_of (log, collection);
  gboolean is_minor = collection->generation == 0 && process->n_generations != 1;

  if (is_minor || collection->concurrent_sync)
    return FALSE;
  for (const HecCollection *next = collection + 1; next <= last; next++)
    if (!next->concurrent_sync && hec_log_process_of (log, next) == process)
      return FALSE;

  return hec_log_is_ghc (log) &&
         (log->has_kind[HEC_EVENT_CAP_DELETE] || log->has_kind[HEC_EVENT_SHUTDOWN]) &&
         !follows_heap_overflow (log, collection);
}

/* What the program's own threads did just before a collection. */
typedef struct
{
  const HecLog *log;
  HecTime request;
  HecTime last_stop;
  HecTime last_call;
  gint64 caller;
} Activity;

static gboolean
note_run (const HecInterval *run, gpointer data)
{
  Activity *self = data;

  if (run->state != HEC_STATE_RUNNING || hec_thread_is_system (self->log, (guint32) run->thread))
    return TRUE;
  self->last_stop = MAX (self->last_stop, run->range.to);
  if (run->stop_reason == HEC_STOP_FOREIGN_CALL && run->range.to <= self->request &&
      run->range.to >= self->last_call)
    {
      self->last_call = run->range.to;
      self->caller = run->thread;
    }
  return TRUE;
}

static HecTrigger
judge_by_activity (const HecLog *log, const HecCollection *collection, gint64 *caller)
{
  const HecProcess *process = hec_log_process_of (log, collection);
  HecRange before = find_lead_up (log, collection);
  Activity activity = { log, collection->request, before.from, 0, HEC_NONE };

  before.from = MAX (before.from, before.to - LONGEST_CALL_DELAY);
  for (guint id = 0; id < log->capabilities->len; id++)
    if (hec_log_capability (log, id)->process == process)
      hec_track_foreach (hec_log_capability (log, id)->track, before, note_run, &activity);

  if (collection->request - activity.last_stop >= LEAST_IDLE_GAP && collection->generation != 0)
    {
      HecStateTimes states;

      /* Where events are missing, nobody can say that the program was idle. */
      hec_track_totals (hec_log_capability (log, collection->leader)->track, before, &states);
      return states.time[HEC_STATE_UNKNOWN] == 0 ? HEC_TRIGGER_IDLE : HEC_TRIGGER_UNKNOWN;
    }
  *caller = activity.caller;
  return activity.caller != HEC_NONE ? HEC_TRIGGER_FORCED : HEC_TRIGGER_UNKNOWN;
}

HecTrigger
hec_triggers_get (HecTriggers *self, const HecCollection *collection, gint64 *caller)
{
  const HecLog *log = self->log;
  gint64 unwanted;

  caller = caller != NULL ? caller : &unwanted;
  *caller = HEC_NONE;
  if (collection->concurrent_sync || collection->leader >= log->capabilities->len)
    return HEC_TRIGGER_UNKNOWN;
  if (hec_collection_is_at_exit (log, collection))
    return HEC_TRIGGER_EXIT;
  if (holds_census (self, collection))
    return HEC_TRIGGER_CENSUS;
  if (follows_heap_overflow (log, collection))
    return HEC_TRIGGER_ALLOCATION;
  if (!hec_log_is_ghc (log) || !hec_log_records (log, HEC_CLASS_SCHEDULER))
    return HEC_TRIGGER_UNKNOWN;
  return judge_by_activity (log, collection, caller);
}

static const struct
{
  const char *name;
  const char *description;
} triggers[HEC_N_TRIGGERS] = {
  [HEC_TRIGGER_ALLOCATION] = { "allocation", N_ ("allocation") },
  [HEC_TRIGGER_IDLE] = { "idle", N_ ("idle timer") },
  [HEC_TRIGGER_FORCED] = { "forced", N_ ("performGC") },
  [HEC_TRIGGER_CENSUS] = { "census", N_ ("heap census") },
  [HEC_TRIGGER_EXIT] = { "exit", N_ ("program’s exit") },
};

const char *
hec_trigger_name (HecTrigger trigger)
{
  return triggers[trigger].name;
}

const char *
hec_trigger_describe (HecTrigger trigger)
{
  return trigger != HEC_TRIGGER_UNKNOWN ? _ (triggers[trigger].description) : NULL;
}
