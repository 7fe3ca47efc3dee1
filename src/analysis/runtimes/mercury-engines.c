#include "config.h"

#include "analysis/runtimes/mercury.h"
#include "eventlog/reader.h"

#include <glib/gi18n-lib.h>

typedef enum
{
  SPARKS_CREATED,
  SPARKS_RUN,
  SPARKS_STOLEN,
  CONTEXTS_CREATED,
  CONTEXTS_REUSED,
  N_TALLIES,
} Tally;

typedef struct
{
  HecAnnotations *out;
  HecTerm *looking;
  HecTerm *asleep;
  HecTerm *steal;
  GPtrArray *times; /* For each engine and Tally, an array of HecTime. */
  gboolean records_sleep;
} Engines;

static gpointer
engines_new (HecAnnotations *out)
{
  Engines *self = g_new (Engines, 1);

  *self = (Engines){
    .out = out,
    .looking = hec_annotations_add_term (
        out, _ ("Looking for work"),
        _ ("The engine is looking for a context to resume or a spark to run"), 3),
    .asleep = hec_annotations_add_term (out, _ ("Asleep"),
                                        _ ("The engine found no work, and waits to be woken"), 6),
    .steal = hec_annotations_add_term (out, _ ("Spark stolen"),
                                       _ ("The engine took a spark from another"), 5),
    .times = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
    .records_sleep = hec_reader_count (out->log->reader, HEC_EVENT_ENGINE_SLEEPING) > 0,
  };
  for (guint i = 0; i < out->log->capabilities->len * N_TALLIES; i++)
    g_ptr_array_add (self->times, g_array_new (FALSE, FALSE, sizeof (HecTime)));
  return self;
}

static void
engines_free (gpointer data)
{
  g_ptr_array_unref (((Engines *) data)->times);
  g_free (data);
}

static GArray *
get_times (const Engines *self, guint engine, Tally tally)
{
  return g_ptr_array_index (self->times, engine * N_TALLIES + tally);
}

static void
count (Engines *self, const HecEvent *event, Tally tally)
{
  g_array_append_val (get_times (self, event->capability, tally), event->time);
}

/* No event ends a search or a sleep: it lasts until the engine is seen to do something else. */
static void
engines_read (gpointer state, const HecEvent *event)
{
  Engines *self = state;
  HecTerm *phase = NULL;

  if ((guint) event->capability >= self->times->len / N_TALLIES)
    return;

  switch (event->kind)
    {
    case HEC_EVENT_LOOKING_FOR_CONTEXT:
    case HEC_EVENT_LOOKING_FOR_LOCAL_SPARK:
    case HEC_EVENT_WORK_STEALING:
      phase = self->looking;
      break;
    case HEC_EVENT_ENGINE_SLEEPING:
      phase = self->asleep;
      break;
    case HEC_EVENT_SPARK_CREATE:
      count (self, event, SPARKS_CREATED);
      break;
    case HEC_EVENT_SPARK_RUN:
    case HEC_EVENT_RUN_SPARK:
      count (self, event, SPARKS_RUN);
      break;
    case HEC_EVENT_SPARK_STEAL:
    case HEC_EVENT_STEAL_SPARK:
      count (self, event, SPARKS_STOLEN);
      hec_annotations_mark (self->out, event->capability, event->time, self->steal);
      break;
    case HEC_EVENT_CREATE_THREAD:
      count (self, event,
             hec_event_get_type (event)->layout == HEC_EVENT_REUSE_CONTEXT ? CONTEXTS_REUSED
                                                                           : CONTEXTS_CREATED);
      break;
    default:
      break;
    }
  hec_annotations_enter (self->out, event->capability, event->time, phase);
}

static const HecEventKind kinds[] = {
  HEC_EVENT_LOOKING_FOR_CONTEXT, HEC_EVENT_LOOKING_FOR_LOCAL_SPARK,
  HEC_EVENT_WORK_STEALING,       HEC_EVENT_ENGINE_SLEEPING,
  HEC_EVENT_CALLING_MAIN,        HEC_EVENT_SPARK_CREATE,
  HEC_EVENT_SPARK_RUN,           HEC_EVENT_RUN_SPARK,
  HEC_EVENT_SPARK_STEAL,         HEC_EVENT_STEAL_SPARK,
  HEC_EVENT_CREATE_THREAD,       HEC_EVENT_RUN_THREAD,
  HEC_EVENT_STOP_THREAD,         HEC_EVENT_GC_START,
  HEC_EVENT_START_CONJUNCTION,   HEC_EVENT_END_CONJUNCTION,
  HEC_EVENT_END_CONJUNCT,        HEC_EVENT_SHUTDOWN,
};

const HecRuntimeModule hec_engines_module = {
  kinds, G_N_ELEMENTS (kinds), .n_telling = 5, engines_new, engines_read, NULL, engines_free,
};

static const HecColumn columns[] = {
  { "engine", N_ ("Engine"), HEC_COLUMN_ID,
    .help = N_ ("Each runs one context at a time, usually on a core of its own.") },
  { "running_ns", N_ ("Running"), HEC_COLUMN_DURATION,
    .help = N_ ("Time in which it ran a context.") },
  { "looking_ns", N_ ("Looking for work"), HEC_COLUMN_DURATION,
    .help = N_ ("Time in which it searched for a context or a spark to run.") },
  { "asleep_ns", N_ ("Asleep"), HEC_COLUMN_DURATION,
    .help = N_ ("Time in which it had given up searching.") },
  { "sparks_created", N_ ("Sparks created"), HEC_COLUMN_COUNT,
    .help = N_ ("Pieces of work that it offered to other engines.") },
  { "sparks_run", N_ ("Own sparks run"), HEC_COLUMN_COUNT,
    .help = N_ ("Its own sparks that it ran itself.") },
  { "sparks_stolen", N_ ("Sparks stolen"), HEC_COLUMN_COUNT,
    .help = N_ ("Sparks that it took from other engines.") },
  { "contexts_created", N_ ("New contexts"), HEC_COLUMN_COUNT,
    .help = N_ ("Contexts that it had to make.") },
  { "contexts_reused", N_ ("Reused"), HEC_COLUMN_COUNT,
    .help = N_ ("Contexts that it took over from finished work.") },
};

static void
fill (gconstpointer state, HecRange range, HecRows *rows)
{
  const Engines *self = state;
  const HecLog *log = self->out->log;
  HecRange clipped = hec_log_clip (log, range);

  for (gint id = 0; id < (gint) (self->times->len / N_TALLIES); id++)
    {
      const HecStrip *strip = hec_annotations_strip (self->out, id);
      HecStateTimes states;

      hec_track_totals (hec_log_capability (log, id)->track, clipped, &states);

      HecCell cells[G_N_ELEMENTS (columns)] = {
        hec_cell_number (id),
        hec_cell_number (hec_log_records (log, HEC_CLASS_SCHEDULER) ? states.time[HEC_STATE_RUNNING]
                                                                    : HEC_NONE),
        hec_cell_number (hec_strip_time_in (strip, self->looking, range)),
        hec_cell_number (self->records_sleep ? hec_strip_time_in (strip, self->asleep, range)
                                             : HEC_NONE),
      };
      for (guint tally = 0; tally < N_TALLIES; tally++)
        cells[G_N_ELEMENTS (columns) - N_TALLIES + tally] =
            hec_cell_number (hec_times_count (get_times (self, id, tally), range));
      hec_rows_add_at (rows, cells, (HecPlace){ clipped, id, HEC_NONE });
    }
}

const HecRuntimeTable hec_engines_table = { &hec_engines_module, columns, G_N_ELEMENTS (columns),
                                            HEC_NONE, fill };
