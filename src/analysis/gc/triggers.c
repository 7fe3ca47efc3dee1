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
#include "eventlog/reader.h"
#include "model/reading.h"
#include "words/names.h"

#include <glib/gi18n-lib.h>

/* The idle timer counts in ticks of 10 ms, so it cannot fire much sooner than this. */
#define LEAST_IDLE_GAP (5 * HEC_MS)

/* A caller of performGC may have to wait for a capability, and so for a time slice or two. */
#define PROMPT_CALL HEC_MS
#define MOST_PAUSES_IN_CALL 4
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

/* Returns: the time in which to look for what set @collection off. To look back past many other
 * collections would take quadratic time. */
static HecRange
find_lead_up (const HecLog *log, const HecCollection *collection)
{
  gsize index = collection - hec_log_collection (log, 0);
  HecTime from = index >= MOST_PAUSES_IN_CALL && log->processes->len == 1
                     ? (collection - MOST_PAUSES_IN_CALL)->request
                     : 0;

  return (HecRange){ MIN (from, collection->request), collection->request };
}

static gboolean
follows_stop (const HecLog *log, const HecCollection *collection, gint reason)
{
  HecInterval run;

  return collection->leader < log->capabilities->len &&
         hec_track_last_run (hec_log_capability (log, collection->leader)->track,
                             find_lead_up (log, collection), &run) &&
         run.stop_reason == reason;
}

/* What the threads did just before a collection. */
typedef struct
{
  const HecLog *log;
  GHashTable *latest; /* The last HecInterval of each of the program's threads. */
  HecInterval last;   /* The last of those... */
  HecInterval call;   /* ...and the last that ends in a foreign call. */
  HecTime last_system_run;
} LeadUp;

static gboolean
note_run (const HecInterval *run, gpointer data)
{
  LeadUp *self = data;
  const HecInterval *known = g_hash_table_lookup (self->latest, GUINT_TO_POINTER (run->thread));

  if (run->state != HEC_STATE_RUNNING)
    return TRUE;
  if (hec_thread_is_system (self->log, (guint32) run->thread))
    self->last_system_run = MAX (self->last_system_run, run->range.from);
  else if (known == NULL || known->range.to <= run->range.to)
    g_hash_table_insert (self->latest, GUINT_TO_POINTER (run->thread),
                         g_memdup2 (run, sizeof *run));
  return TRUE;
}

static LeadUp
read_lead_up (const HecLog *log, const HecCollection *collection)
{
  g_autoptr (GHashTable) latest = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  HecRange range = find_lead_up (log, collection);
  LeadUp self = { log, latest, .last.thread = HEC_NONE, .call.thread = HEC_NONE };
  GHashTableIter iter;
  const HecInterval *run;

  self.last.range.to = range.from = MAX (range.from, collection->request - LONGEST_CALL_DELAY);
  for (guint id = 0; id < log->capabilities->len; id++)
    if (hec_log_capability (log, id)->process == hec_log_process_of (log, collection))
      hec_track_foreach_logged (hec_log_capability (log, id)->track, range, note_run, &self);

  g_hash_table_iter_init (&iter, g_steal_pointer (&self.latest));
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &run))
    {
      if (run->range.to > self.last.range.to)
        self.last = *run;
      if (run->stop_reason == HEC_STOP_FOREIGN_CALL && run->range.to <= collection->request &&
          run->range.to > self.call.range.to)
        self.call = *run;
    }
  return self;
}

gboolean
hec_collection_is_at_exit (const HecLog *log, const HecCollection *collection)
{
  const HecCollection *last = hec_log_collection (log, log->collections->len - 1);

  if (collection->concurrent_sync)
    return FALSE;
  for (const HecCollection *next = collection + 1; next <= last; next++)
    if (!next->concurrent_sync &&
        hec_log_process_of (log, next) == hec_log_process_of (log, collection))
      return FALSE;
  if (!hec_log_is_ghc (log) || follows_stop (log, collection, HEC_STOP_HEAP_OVERFLOW))
    return FALSE;

  /* The runtime leaves its capabilities alone if a foreign call is still under way, as it is after
   * exitWith or Ctrl+C. The thread that flushes the standard handles has then just finished. */
  return log->has_kind[HEC_EVENT_CAP_DELETE] || log->has_kind[HEC_EVENT_SHUTDOWN] ||
         (log->reader->complete && !log->is_excerpt &&
          (follows_stop (log, collection, HEC_STOP_FINISHED) ||
           read_lead_up (log, collection).last.stop_reason == HEC_STOP_FINISHED));
}

/* Where events are missing, nobody can say that the program was idle. */
static gboolean
was_recorded (const HecLog *log, const HecCollection *collection)
{
  HecRange range = { collection->request - LEAST_IDLE_GAP, collection->request };

  for (guint id = 0; id < log->capabilities->len; id++)
    {
      HecStateTimes states;

      hec_track_totals (hec_log_capability (log, id)->track, hec_log_clip (log, range), &states);
      if (states.time[HEC_STATE_UNKNOWN] > 0)
        return FALSE;
    }
  return TRUE;
}

static HecTrigger
judge_by_lead_up (const HecLog *log, const HecCollection *collection, gint64 *caller)
{
  HecRange just_before = { MAX (collection->request - PROMPT_CALL, 0), collection->request };
  HecInterval run;
  gboolean has_run =
      hec_track_last_run (hec_log_capability (log, collection->leader)->track, just_before, &run);

  /* These two cases need no look at the other capabilities, and there can be very many of them. */
  if (has_run && run.stop_reason == HEC_STOP_FOREIGN_CALL &&
      !hec_thread_is_system (log, (guint32) run.thread))
    {
      *caller = run.thread;
      return HEC_TRIGGER_FORCED;
    }
  if (!has_run && collection > hec_log_collection (log, 0) &&
      (collection - 1)->request >= just_before.from)
    return HEC_TRIGGER_UNKNOWN;

  LeadUp before = read_lead_up (log, collection);
  gboolean was_quiet = collection->request - before.last.range.to >= LEAST_IDLE_GAP;

  /* The idle timer works by waking one of the runtime's threads. A caller that is merely slow to
   * get a core leaves the same gap, but wakes none. */
  if (before.call.thread != HEC_NONE &&
      (!was_quiet || before.last_system_run < before.last.range.to + LEAST_IDLE_GAP))
    {
      *caller = before.call.thread;
      return HEC_TRIGGER_FORCED;
    }
  if (collection->generation == 0)
    return HEC_TRIGGER_UNKNOWN;
  if (was_quiet)
    return was_recorded (log, collection) ? HEC_TRIGGER_IDLE : HEC_TRIGGER_UNKNOWN;

  /* A biographical profile is written at exit, so its censuses are not seen in their pauses. */
  return log->has_kind[HEC_EVENT_HEAP_BIOGRAPHY_SAMPLE_BEGIN] ? HEC_TRIGGER_CENSUS
                                                              : HEC_TRIGGER_UNKNOWN;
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
  if (follows_stop (log, collection, HEC_STOP_HEAP_OVERFLOW))
    return HEC_TRIGGER_ALLOCATION;
  if (!hec_log_is_ghc (log) || !hec_log_records (log, HEC_CLASS_SCHEDULER))
    return HEC_TRIGGER_UNKNOWN;
  return judge_by_lead_up (log, collection, caller);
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
