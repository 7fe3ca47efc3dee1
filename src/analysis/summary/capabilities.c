#include "config.h"

#include "analysis/summary/capabilities.h"

#include "words/names.h"

#include <glib/gi18n-lib.h>
#include <string.h>

enum
{
  ID,
  RUNNING,
  GC,
  IDLE,
  OVERHEAD,
  DISABLED,
  UNKNOWN,
  BUSY,
  N_COLUMNS
};

static const HecColumn columns[N_COLUMNS] = {
  [ID] = { "id", NULL, HEC_COLUMN_ID,
           .help = N_ ("Each runs one thread at a time, usually on one core.") },
  [RUNNING] = { "running_ns", N_ ("Running"), HEC_COLUMN_DURATION,
                .help = N_ ("Time in which it ran a thread of the program.") },
  [GC] = { "gc_ns", N_ ("GC"), HEC_COLUMN_DURATION,
           .help = N_ (
               "Time in which it collected garbage, or waited for the others to finish that.") },
  [IDLE] = { "idle_ns", N_ ("Idle"), HEC_COLUMN_DURATION,
             .help = N_ ("Time in which it had nothing to run.") },
  [OVERHEAD] = { "overhead_ns", N_ ("Overhead"), HEC_COLUMN_DURATION,
                 .help = N_ ("Time that the runtime spent on work of its own.") },
  [DISABLED] = { "disabled_ns", N_ ("Disabled"), HEC_COLUMN_DURATION,
                 .help = N_ ("Time in which the program had not asked for it.") },
  [UNKNOWN] = { "unknown_ns", N_ ("Not recorded"), HEC_COLUMN_DURATION,
                .help = N_ ("Time of which the log says nothing.") },
  [BUSY] = { "busy", N_ ("Busy"), HEC_COLUMN_PERCENT, HEC_COLUMN_DISPLAY_ONLY,
             .help = N_ ("Its running time, as a share of the time for which it was enabled.") },
};

typedef struct
{
  HecColumn columns[N_COLUMNS];
  HecRange range;
  GArray *rows; /* HecCapabilitySummary */
} Capabilities;

static void
capabilities_free (gpointer data)
{
  Capabilities *self = data;

  g_array_unref (self->rows);
  g_free (self);
}

static HecCell
get_cell (gconstpointer data, gsize item, guint column)
{
  const Capabilities *self = data;
  const HecCapabilitySummary *row = &g_array_index (self->rows, HecCapabilitySummary, item);
  const HecTime *time = row->states.time;
  HecTime enabled = hec_range_length (self->range) - time[HEC_STATE_DISABLED];
  /* Non-moving syncs are seen even where GC time as a whole is not. */
  HecTime unlisted_gc = row->gc == HEC_NONE ? hec_state_times_gc (&row->states) : 0;
  const gint64 numbers[N_COLUMNS] = {
    [ID] = row->id,
    [RUNNING] = row->running,
    [GC] = row->gc,
    [IDLE] = row->idle,
    [OVERHEAD] = row->overhead,
    [DISABLED] = time[HEC_STATE_DISABLED],
    [UNKNOWN] = time[HEC_STATE_UNKNOWN] + unlisted_gc,
  };

  if (column == BUSY)
    return hec_cell_percent (enabled > 0 ? 100 * (double) row->running / (double) enabled
                                         : HEC_NONE);
  return hec_cell_number (numbers[column]);
}

static gboolean
get_place (gconstpointer data, gsize item, HecPlace *place)
{
  const Capabilities *self = data;

  place->range = self->range;
  place->capability = (gint) g_array_index (self->rows, HecCapabilitySummary, item).id;
  return TRUE;
}

/* Most logs have none of some states. It is the whole run that decides, so that the columns stay
 * put while a selection moves. */
static void
hide_unused_states (Capabilities *self, const HecLog *log)
{
  static const HecState states[] = {
    [OVERHEAD] = HEC_STATE_OVERHEAD, [DISABLED] = HEC_STATE_DISABLED, [UNKNOWN] = HEC_STATE_UNKNOWN
  };

  for (guint column = OVERHEAD; column <= UNKNOWN; column++)
    self->columns[column].flags = HEC_COLUMN_DATA_ONLY;

  for (guint id = 0; id < log->capabilities->len; id++)
    {
      HecStateTimes totals;

      /* Every capability is missing for a moment at start-up. */
      hec_track_totals (hec_log_capability (log, id)->track, log->range, &totals);
      for (guint column = OVERHEAD; column <= UNKNOWN; column++)
        if (totals.time[states[column]] > hec_range_length (log->range) / 100)
          self->columns[column].flags = 0;
    }
}

HecTable *
hec_capabilities_table_new (HecLog *log, const HecSummary *summary)
{
  Capabilities *self = g_new0 (Capabilities, 1);
  HecTableSource source = { self->columns, N_COLUMNS,         get_cell,
                            get_place,     capabilities_free, HEC_NONE };

  memcpy (self->columns, columns, sizeof columns);
  self->columns[ID].title = hec_capability_word (log);
  self->columns[DISABLED].title = hec_state_name (log, HEC_STATE_DISABLED);
  self->range = summary->range;
  self->rows = g_array_ref (summary->capabilities);
  hide_unused_states (self, log);
  if (!hec_log_can_record (log, HEC_CLASS_GC))
    self->columns[GC].flags = HEC_COLUMN_DATA_ONLY;
  return hec_table_new (&source, self, self->rows->len);
}
