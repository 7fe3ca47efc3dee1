#include "config.h"

#include "analysis/gc/pauses.h"

#include "analysis/gc/last-to-stop.h"
#include "analysis/gc/triggers.h"
#include "eventlog/reader.h"

#include <glib/gi18n-lib.h>

enum
{
  START,
  PAUSE,
  SYNC,
  GC,
  GENERATION,
  PARALLEL,
  COPIED,
  LIVE,
  BALANCE,
  CONCURRENT,
  LAST_CAPABILITY,
  LAST_THREAD,
  LAST_LABEL,
  TRIGGER,
  TRIGGER_TITLE,
  N_COLUMNS
};

static const HecColumn columns[N_COLUMNS] = {
  [START] = { "start_ns", N_ ("Start"), HEC_COLUMN_TIME,
              .help = N_ ("When the program was asked to stop.") },
  [PAUSE] = { "pause_ns", N_ ("Pause"), HEC_COLUMN_DURATION,
              .help = N_ ("How long the program stood still: the sync, and then the collection.") },
  [SYNC] = { "sync_ns", N_ ("Sync"), HEC_COLUMN_DURATION,
             .help = N_ ("The wait for every capability to stop.") },
  [GC] = { "gc_ns", N_ ("GC"), HEC_COLUMN_DURATION, .help = N_ ("The collection itself.") },
  [GENERATION] = { "generation", N_ ("Gen"), HEC_COLUMN_ID,
                   .help =
                       N_ ("The oldest generation that was collected. 0 is a minor collection.") },
  [PARALLEL] = { "parallel", N_ ("Parallel"), HEC_COLUMN_BOOLEAN, HEC_COLUMN_DATA_ONLY },
  [COPIED] = { "copied_bytes", N_ ("Copied"), HEC_COLUMN_BYTES,
               .help =
                   N_ ("Live data that it moved. A collection takes time in proportion to this.") },
  [LIVE] = { "live_bytes", N_ ("Live"), HEC_COLUMN_BYTES,
             .help = N_ ("What the program could still reach afterwards. Only a major collection "
                         "measures it.") },
  [BALANCE] = { "work_balance", N_ ("Balance"), HEC_COLUMN_PERCENT,
                .help = N_ ("How evenly the capabilities shared the copying, from not at all to "
                            "perfectly.") },
  [CONCURRENT] = { "nonmoving_sync", N_ ("Non-moving sync"), HEC_COLUMN_BOOLEAN,
                   HEC_COLUMN_DATA_ONLY },
  [LAST_CAPABILITY] = { "last_to_stop.capability", N_ ("Last to stop"), HEC_COLUMN_ID,
                        .help = N_ ("The capability that held up the sync.") },
  [LAST_THREAD] = { "last_to_stop.thread", N_ ("Thread"), HEC_COLUMN_ID,
                    .help = N_ ("The thread that was running on it.") },
  [LAST_LABEL] = { "last_to_stop.label", N_ ("Label"), HEC_COLUMN_TEXT,
                   .help = N_ ("The name of that thread.") },
  [TRIGGER] = { "trigger", NULL, HEC_COLUMN_TEXT, HEC_COLUMN_DATA_ONLY },
  [TRIGGER_TITLE] = { "trigger_title", N_ ("Set off by"), HEC_COLUMN_TEXT, HEC_COLUMN_DISPLAY_ONLY,
                      .help = N_ ("Why there was a collection at this time.") },
};

typedef struct
{
  HecLog *log;
  gsize first;
  HecStragglers *stragglers;
  HecTriggers *triggers;
} Pauses;

static void
pauses_free (gpointer data)
{
  Pauses *self = data;

  hec_stragglers_free (self->stragglers);
  hec_triggers_free (self->triggers);
  hec_log_unref (self->log);
  g_free (self);
}

HecTime
hec_pauses_get_sync (const HecLog *log, const HecCollection *collection)
{
  gboolean is_known = log->capabilities->len <= log->processes->len ||
                      hec_reader_count (log->reader, HEC_EVENT_REQUEST_SEQ_GC) > 0 ||
                      hec_reader_count (log->reader, HEC_EVENT_REQUEST_PAR_GC) > 0;

  return is_known ? collection->start - collection->request : HEC_NONE;
}

static HecCell
get_last_to_stop_cell (const Pauses *self, gsize item, guint column)
{
  guint32 thread;
  gint capability = hec_stragglers_get (self->stragglers, item, &thread);

  if (capability == HEC_NONE)
    return hec_cell_number (HEC_NONE);
  if (column == LAST_LABEL)
    return hec_cell_text (hec_log_thread_label (self->log, thread));
  return hec_cell_number (column == LAST_THREAD ? (gint64) thread : capability);
}

static double
balance_of (const HecCollection *collection)
{
  if (collection->n_threads <= 1 || collection->balanced == HEC_NONE || collection->copied <= 0)
    return HEC_NONE;
  return 100 * (double) collection->balanced / (double) collection->copied;
}

static HecCell
get_cell (gconstpointer data, gsize item, guint column)
{
  const Pauses *self = data;
  const HecCollection *collection = hec_log_collection (self->log, self->first + item);

  switch (column)
    {
    case START:
      return hec_cell_number (collection->request);
    case PAUSE:
      return hec_cell_number (collection->end - collection->request);
    case SYNC:
      return hec_cell_number (hec_pauses_get_sync (self->log, collection));
    case GC:
      return hec_cell_number (collection->end - collection->start);
    case GENERATION:
      return hec_cell_number (collection->generation);
    case PARALLEL:
      return hec_cell_number (collection->n_threads == HEC_NONE ? HEC_NONE
                                                                : collection->n_threads > 1);
    case COPIED:
      return hec_cell_number (collection->copied);
    case LIVE:
      return hec_cell_number (collection->live);
    case BALANCE:
      return hec_cell_percent (balance_of (collection));
    case CONCURRENT:
      return hec_cell_number (collection->concurrent_sync);
    case TRIGGER:
      return hec_cell_text (hec_trigger_name (hec_triggers_get (self->triggers, collection, NULL)));
    case TRIGGER_TITLE:
      return hec_cell_text (
          hec_trigger_describe (hec_triggers_get (self->triggers, collection, NULL)));
    default:
      return get_last_to_stop_cell (self, item, column);
    }
}

static gboolean
get_place (gconstpointer data, gsize item, HecPlace *place)
{
  const Pauses *self = data;

  place->range = hec_collection_pause (hec_log_collection (self->log, self->first + item));
  place->kind = HEC_PLACE_PAUSE;
  place->index = (gint64) (self->first + item);
  return TRUE;
}

/* Returns: how many pauses begin in @range, from index @first on */
static gsize
find_pauses (const HecLog *log, HecRange range, gsize *first)
{
  HecRange counting = hec_log_counting_range (log, range);

  *first = hec_log_count_collections_before (log, counting.from);
  return hec_log_count_collections_before (log, counting.to) - *first;
}

HecTable *
hec_pauses_table_new (HecLog *log, HecRange range)
{
  static const HecTableSource source = {
    columns, N_COLUMNS, get_cell, get_place, pauses_free, PAUSE
  };
  Pauses *self = g_new0 (Pauses, 1);
  gsize n_pauses = find_pauses (log, range, &self->first);

  self->log = hec_log_ref (log);
  self->stragglers = hec_stragglers_new (log, self->first, n_pauses);
  self->triggers = hec_triggers_new (log);
  return hec_table_new (&source, self, n_pauses);
}

void
hec_pauses_distribution (const HecLog *log, HecRange range, HecDistribution *lengths)
{
  gsize first;
  gsize n_pauses = find_pauses (log, range, &first);
  g_autofree HecTime *values = g_new (HecTime, n_pauses);

  for (gsize i = 0; i < n_pauses; i++)
    values[i] = hec_range_length (hec_collection_pause (hec_log_collection (log, first + i)));
  hec_distribution_init (lengths, values, n_pauses);

  /* A collection can run within a sync of the non-moving collector, and that time is lost only
   * once. */
  g_autofree HecTime *paused_until = g_new0 (HecTime, log->processes->len);

  for (gsize i = 0; i < n_pauses; i++)
    {
      const HecCollection *collection = hec_log_collection (log, first + i);
      HecTime *until = &paused_until[hec_log_process_of (log, collection)->index];
      HecTime overlap =
          hec_range_overlap (hec_collection_pause (collection), (HecRange){ 0, *until });

      if (overlap > 0)
        hec_distribution_discount (lengths, values[i], overlap);
      *until = MAX (*until, collection->end);
    }
}

const HecCollection *
hec_pauses_find_longest (const HecLog *log, HecRange range, gsize rank)
{
  static const HecTableSource source = { columns, N_COLUMNS, get_cell, NULL, NULL, PAUSE };
  Pauses borrowed = { .log = (HecLog *) log };
  gsize n_pauses = find_pauses (log, range, &borrowed.first);

  if (rank < 1 || rank > n_pauses)
    return NULL;

  g_autoptr (HecTable) table = hec_table_new (&source, &borrowed, n_pauses);
  g_autoptr (HecTable) sorted = hec_table_worst (table, rank, NULL);
  return hec_log_collection (log, borrowed.first + hec_table_get_item (sorted, rank - 1));
}
