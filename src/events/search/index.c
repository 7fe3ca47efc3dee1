/* Time is cut into bins, and each stream is counted into them by itself, with no merge. There is an
 * edge at even steps, for drawing, and at every checkpoint, so that no bin is long to read.
 *
 * Two common queries need no such pass. The loader has noted the times of the instants already, and
 * a list of all events has one bin, within which it goes by the streams' checkpoints. */
#include "config.h"

#include "events/search/index.h"

#include "base/parallel.h"
#include "eventlog/cursor.h"
#include "events/search/numbering.h"
#include "model/instants.h"

#include <glib/gi18n-lib.h>
#include <stdatomic.h>

#define N_EVEN_BINS 32768
#define MIN_JOBS 32
#define SEVERAL_STREAMS G_MAXUINT

typedef struct
{
  HecTime from;
  _Atomic guint64 before; /* While counting, the number in the bin itself. */
  _Atomic guint stream;   /* That of all its events, plus one; 0 if it has none. */
  gboolean at_checkpoint;
} Bin;

struct HecEventIndex
{
  HecLog *log;
  HecQuery query;
  GArray *ends; /* For each stream, the HecCheckpoint up to which it has been counted. */
  HecTime resolution;
  _Atomic guint64 n_undecided;
  GArray *bins; /* And one more, which starts where they end. */

  gboolean lists_all;
  guint64 n_skipped; /* If so, how many events are before its range. */
};

typedef struct
{
  HecEventIndex *index;
  const GArray *starts; /* Nullable: the ends of an earlier index, whose counts it has. */
  guint n_parts;        /* Of each stream. */
  HecMonitor *monitor;
  gint n_done;
  GError *error;
} Counting;

static inline Bin *
get_bin (const HecEventIndex *self, gsize index)
{
  return &g_array_index (self->bins, Bin, index);
}

/* @time must be in one. */
static Bin *
find_bin (const HecEventIndex *self, HecTime time)
{
  return get_bin (self, HEC_ARRAY_COUNT_BEFORE (self->bins, Bin, from, time + 1) - 1);
}

static int
compare_bins (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const Bin *one = a, *other = b;

  return (one->from > other->from) - (one->from < other->from);
}

/* Adds the bins from @from on. */
static void
make_bins (HecEventIndex *self, HecTime from)
{
  const GPtrArray *streams = self->log->reader->streams;
  HecRange range = { from, self->query.selection.range.to };
  guint first = self->bins->len;
  HecTime end = 0;

  for (guint i = 0; i < streams->len; i++)
    {
      const HecStream *stream = g_ptr_array_index (streams, i);

      end = MAX (end, stream->indexed.latest + 1);
      for (guint k = 0; k < stream->checkpoints->len; k++)
        {
          Bin bin = { g_array_index (stream->checkpoints, HecCheckpoint, k).latest + 1,
                      .at_checkpoint = TRUE };

          if (bin.from > range.from && bin.from < range.to)
            g_array_append_val (self->bins, bin);
        }
    }

  /* A few events can be stamped before the run starts, which may be long after time 0. */
  end = MAX (MIN (end, range.to), range.from);
  HecTime start = CLAMP (self->log->range.from, self->query.selection.range.from, end);
  self->resolution = (end - start) / N_EVEN_BINS + 1;
  g_array_append_vals (self->bins, &(Bin){ range.from }, 1);
  for (HecTime time = MAX (start, from); time < end; time += self->resolution)
    g_array_append_vals (self->bins, &(Bin){ time }, 1);
  g_array_append_vals (self->bins, &(Bin){ end }, 1);
  g_qsort_with_data (get_bin (self, first), (gint) (self->bins->len - first), sizeof (Bin),
                     compare_bins, NULL);
}

static void
add_to_bin (Bin *bin, guint64 count, const HecStream *stream)
{
  guint mark = stream->capability + 2, found = 0;

  if (count == 0)
    return;
  bin->before += count;
  if (!atomic_compare_exchange_strong (&bin->stream, &found, mark) && found != mark)
    bin->stream = SEVERAL_STREAMS;
}

static gboolean
count_stream (Counting *self, const HecStream *stream, HecSieve *sieve, GError **error)
{
  HecRange range = sieve->selection.range;
  Bin *bin = find_bin (self->index, range.from);
  guint64 count = 0;
  guint overshoot = 0, number = stream->capability + 1;
  HecCursor cursor;
  HecEvent event;

  if (self->starts != NULL && number < self->starts->len)
    hec_cursor_init_at (&cursor, self->index->log->reader, stream,
                        g_array_index (self->starts, HecCheckpoint, number));
  else
    hec_cursor_init (&cursor, self->index->log->reader, stream, range.from, 0);
  for (guint n = 1; hec_cursor_next (&cursor, &event); n++)
    {
      if (G_UNLIKELY (n % 65536 == 0) && !hec_monitor_report (self->monitor, 0, 0, NULL))
        break;
      if (event.time >= range.to && ++overshoot > HEC_OVERSHOOT)
        break;
      if (!sieve->selection.kinds[event.kind] || event.time < range.from ||
          event.time >= range.to || !hec_sieve_accepts (sieve, &event))
        continue;

      if (G_UNLIKELY (event.time < bin->from || event.time >= bin[1].from))
        {
          add_to_bin (bin, count, stream);
          bin = find_bin (self->index, event.time);
          count = 0;
        }
      count++;
    }
  add_to_bin (bin, count, stream);
  self->index->n_undecided += sieve->search.n_undecided;
  return hec_cursor_finish (&cursor, error);
}

static void
count_part (guint job, gpointer user_data)
{
  Counting *self = user_data;
  const HecEventIndex *index = self->index;
  const GPtrArray *streams = index->log->reader->streams;
  const HecStream *stream = g_ptr_array_index (streams, job / self->n_parts);
  gsize part = job % self->n_parts, n_bins = index->bins->len - 1;
  HecRange range = { get_bin (index, n_bins * part / self->n_parts)->from,
                     get_bin (index, n_bins * (part + 1) / self->n_parts)->from };
  g_autoptr (GError) error = NULL;
  g_auto (HecSieve) sieve;

  hec_sieve_init (&sieve, index->log, &index->query, FALSE, self->monitor);
  hec_sieve_seek (&sieve, range);
  if (hec_monitor_report (self->monitor, g_atomic_int_add (&self->n_done, 1),
                          streams->len * self->n_parts, NULL) &&
      range.from < range.to && hec_selection_wants_stream (&sieve.selection, stream) &&
      !count_stream (self, stream, &sieve, &error) &&
      g_atomic_pointer_compare_and_exchange (&self->error, NULL, error))
    error = NULL;
}

/* Copies its bins as they were while it was counting. Returns: the time at which they end */
static HecTime
take_over_bins (HecEventIndex *self, const HecEventIndex *earlier)
{
  guint n_bins = earlier->bins->len - 1;

  self->n_undecided = earlier->n_undecided;
  g_array_append_vals (self->bins, earlier->bins->data, n_bins);
  for (guint i = 0; i < n_bins; i++)
    get_bin (self, i)->before = get_bin (earlier, i + 1)->before - get_bin (earlier, i)->before;
  return get_bin (earlier, n_bins)->from;
}

/* Turns the number in each bin into the number before it. */
static void
accumulate (HecEventIndex *self)
{
  guint64 total = 0;

  for (gsize i = 0; i < self->bins->len; i++)
    total += atomic_exchange (&get_bin (self, i)->before, total);
}

static HecEventIndex *
index_new_empty (HecLog *log, const HecQuery *query)
{
  HecEventIndex *self = g_atomic_rc_box_new0 (HecEventIndex);

  self->log = hec_log_ref (log);
  self->ends = g_array_new (FALSE, FALSE, sizeof (HecCheckpoint));
  for (guint i = 0; i < log->reader->streams->len; i++)
    g_array_append_val (self->ends, ((HecStream *) log->reader->streams->pdata[i])->indexed);
  self->bins = g_array_new (FALSE, FALSE, sizeof (Bin));
  hec_query_init_copy (&self->query, query);
  return self;
}

static HecEventIndex *
build (HecLog *log,
       const HecQuery *query,
       const HecEventIndex *earlier,
       HecMonitor *monitor,
       GError **error)
{
  g_autoptr (HecEventIndex) self = index_new_empty (log, query);
  guint n_streams = log->reader->streams->len;
  Counting counting = { self, earlier != NULL ? earlier->ends : NULL,
                        earlier != NULL ? 1 : MIN_JOBS / n_streams + 1, monitor };

  make_bins (self, earlier != NULL ? take_over_bins (self, earlier) : query->selection.range.from);
  hec_parallel_for (n_streams * counting.n_parts, count_part, &counting);
  if (counting.error != NULL)
    {
      g_propagate_error (error, counting.error);
      return NULL;
    }
  accumulate (self);
  return hec_monitor_report (monitor, 1, 1, error) ? g_steal_pointer (&self) : NULL;
}

HecEventIndex *
hec_event_index_new (HecLog *log, const HecQuery *query, HecMonitor *monitor, GError **error)
{
  return build (log, query, NULL, monitor, error);
}

HecEventIndex *
hec_event_index_new_after (const HecEventIndex *earlier, HecMonitor *monitor, GError **error)
{
  /* A sieve cannot tell which thread is running at an arbitrary place in a stream. */
  gboolean can_go_on =
      earlier->query.thread == HEC_NONE && earlier->ends->len <= earlier->log->reader->streams->len;

  if (earlier->lists_all)
    return hec_event_index_new_of_all (earlier->log, earlier->query.selection.range, monitor,
                                       error);
  return build (earlier->log, &earlier->query, can_go_on ? earlier : NULL, monitor, error);
}

static void
add_counted_bin (HecEventIndex *self, HecTime from, guint64 count)
{
  g_array_append_vals (self->bins, &(Bin){ from, count, count > 0 ? SEVERAL_STREAMS : 0, TRUE }, 1);
}

HecEventIndex *
hec_event_index_new_of_all (HecLog *log, HecRange range, HecMonitor *monitor, GError **error)
{
  g_auto (HecQuery) query;
  guint64 n_before, n_until;

  hec_query_init (&query);
  query.selection.range = range;
  if (!hec_events_can_be_numbered (log->reader))
    return build (log, &query, NULL, monitor, error);
  if (!hec_events_count_before (log->reader, range.from, &n_before, error) ||
      !hec_events_count_before (log->reader, range.to, &n_until, error))
    return NULL;

  HecEventIndex *self = index_new_empty (log, &query);

  self->lists_all = TRUE;
  self->n_skipped = n_before;
  self->resolution = hec_range_length (range);
  add_counted_bin (self, range.from, MAX (n_until, n_before) - n_before);
  add_counted_bin (self, range.to, 0);
  accumulate (self);
  return self;
}

guint64
hec_log_count_instants (const HecLog *log)
{
  guint64 count = 0;

  for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
    if (hec_event_kind_is_instant (kind))
      count += hec_reader_count (log->reader, kind);
  return count;
}

static void
count_times (HecEventIndex *self, const GArray *times)
{
  make_bins (self, 0);
  for (guint i = 0; i < times->len; i++)
    {
      Bin *bin = find_bin (self, g_array_index (times, HecTime, i));

      bin->before++;
      bin->stream = SEVERAL_STREAMS;
    }
}

/* The first bin is made to begin with the run, or what is in it would not be drawn. */
static void
copy_bins (HecEventIndex *self, const HecInstants *instants)
{
  self->resolution = (HecTime) 1 << instants->shift;
  add_counted_bin (self, 0, 0);
  for (guint i = 0; i <= instants->counts->len; i++)
    add_counted_bin (self, MAX ((instants->first + i) << instants->shift, self->log->range.from),
                     i < instants->counts->len ? g_array_index (instants->counts, guint64, i) : 0);
}

HecEventIndex *
hec_event_index_new_of_instants (HecLog *log,
                                 const HecEventIndex *earlier,
                                 HecMonitor *monitor,
                                 GError **error)
{
  const HecInstants *instants = log->instants;
  g_auto (HecQuery) query;

  hec_query_init (&query);
  for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
    query.selection.kinds[kind] = hec_event_kind_is_instant (kind);

  /* In a damaged log, the loader may have counted events that cannot be read in their places. An
   * excerpt has some from before its start, which its first bin would mix with those after. */
  if (instants->count != hec_log_count_instants (log) ||
      !hec_events_can_be_numbered (log->reader) || (log->is_excerpt && instants->times == NULL))
    return earlier != NULL ? hec_event_index_new_after (earlier, monitor, error)
                           : build (log, &query, NULL, monitor, error);

  HecEventIndex *self = index_new_empty (log, &query);

  if (instants->times != NULL)
    count_times (self, instants->times);
  else
    copy_bins (self, instants);
  accumulate (self);
  return self;
}

HecEventIndex *
hec_event_index_ref (HecEventIndex *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  HecEventIndex *self = data;

  hec_log_unref (self->log);
  hec_query_clear (&self->query);
  g_array_unref (self->bins);
  g_array_unref (self->ends);
}

void
hec_event_index_unref (HecEventIndex *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

HecLog *
hec_event_index_get_log (const HecEventIndex *self)
{
  return self->log;
}

const HecQuery *
hec_event_index_get_query (const HecEventIndex *self)
{
  return &self->query;
}

guint64
hec_event_index_get_count (const HecEventIndex *self)
{
  return get_bin (self, self->bins->len - 1)->before;
}

guint64
hec_event_index_count_undecided (const HecEventIndex *self)
{
  return self->n_undecided;
}

HecTime
hec_event_index_get_resolution (const HecEventIndex *self)
{
  return self->resolution;
}

guint64
hec_event_index_estimate_before (const HecEventIndex *self, HecTime time)
{
  gsize next = HEC_ARRAY_COUNT_BEFORE (self->bins, Bin, from, time);

  return get_bin (self, MIN (next, self->bins->len - 1))->before;
}

gboolean
hec_event_index_count_before (const HecEventIndex *self,
                              HecTime time,
                              guint64 *count,
                              GError **error)
{
  g_auto (HecSieve) sieve;

  hec_sieve_init (&sieve, self->log, &self->query, FALSE, NULL);
  *count = hec_event_index_estimate_before (self, time);
  if (*count == 0 || time >= get_bin (self, self->bins->len - 1)->from)
    return TRUE;

  if (self->lists_all)
    {
      if (!hec_events_count_before (self->log->reader, time, count, error))
        return FALSE;
      *count = CLAMP (*count, self->n_skipped, self->n_skipped + hec_event_index_get_count (self)) -
               self->n_skipped;
      return TRUE;
    }

  const Bin *bin = find_bin (self, time);
  hec_sieve_seek (&sieve, (HecRange){ bin->from, time });
  *count = bin->before;

  g_autoptr (HecMerge) merge = hec_merge_new (self->log->reader, &sieve.selection, NULL);
  for (const HecEvent *event; *count < bin[1].before && (event = hec_merge_next (merge)) != NULL;)
    *count += hec_sieve_accepts (&sieve, event);
  return hec_merge_check (merge, error);
}

/* Aims @sieve at the bin of the event numbered @row, and at as many more of those before @end as
 * are quicker to read on into than to seek. Returns: the numbers of the events in those bins */
static HecRange
seek_row (const HecEventIndex *self, guint64 row, guint64 end, HecSieve *sieve)
{
  const Bin *first = get_bin (self, HEC_ARRAY_COUNT_BEFORE (self->bins, Bin, before, row + 1) - 1);
  const Bin *next = first + 1;
  guint stream = first->stream;

  for (; next->before < end && !(next->stream == 0 && next->at_checkpoint); next++)
    if (next->stream != 0 && next->stream != stream)
      stream = SEVERAL_STREAMS;

  hec_sieve_seek (sieve, (HecRange){ first->from, next->from });
  sieve->selection.one_stream = stream != SEVERAL_STREAMS;
  sieve->selection.capability = (gint) (stream - 2);
  return (HecRange){ (gint64) first->before, (gint64) next->before };
}

/* Aims it closer, within the one bin of a list of all events. */
static gboolean
seek_among_all (
    const HecEventIndex *self, guint64 row, HecSieve *sieve, HecRange *rows, GError **error)
{
  HecRange range = self->query.selection.range;
  guint64 n_before;

  if (!hec_events_seek (self->log->reader, range, self->n_skipped + row, &range.from, &n_before,
                        error))
    return FALSE;
  hec_sieve_seek (sieve, range);
  rows->from = (gint64) (MAX (n_before, self->n_skipped) - self->n_skipped);
  return TRUE;
}

gboolean
hec_event_index_read (const HecEventIndex *self,
                      guint64 first,
                      guint64 n,
                      HecEventFunc func,
                      gpointer user_data,
                      GError **error)
{
  guint64 end = MIN (first + n, hec_event_index_get_count (self));
  g_auto (HecSieve) sieve;

  hec_sieve_init (&sieve, self->log, &self->query, TRUE, NULL);
  while (first < end)
    {
      HecRange rows = seek_row (self, first, end, &sieve);

      if (self->lists_all && !seek_among_all (self, first, &sieve, &rows, error))
        return FALSE;

      g_autoptr (HecMerge) merge = hec_merge_new (self->log->reader, &sieve.selection, NULL);
      guint64 row = rows.from, stop = MIN ((guint64) rows.to, end);

      for (const HecEvent *event; row < stop && (event = hec_merge_next (merge)) != NULL;)
        if (hec_sieve_accepts (&sieve, event) && row++ >= first &&
            !func (event, sieve.thread, user_data))
          return TRUE;

      if (!hec_merge_check (merge, error))
        return FALSE;
      if (row < stop)
        {
          g_set_error_literal (
              error, HEC_ERROR, HEC_ERROR_FAILED,
              _ ("These events are out of order in the file, and cannot be listed"));
          return FALSE;
        }
      first = stop;
    }
  return TRUE;
}
