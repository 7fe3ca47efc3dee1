/* Reads the censuses of a log. */

#include "config.h"

#include "analysis/profiles/heap-private.h"
#include "eventlog/interleaver.h"
#include "model/reading.h"

#include <glib/gi18n-lib.h>

/* In a merged log, other processes go on collecting while one takes a census. */
#define MAX_OTHER_COLLECTIONS 4096

/* The census that one process is taking. */
typedef struct
{
  gboolean open;
  gboolean has_begun_any;
  gboolean has_ended_any; /* Before GHC 8.10 a census ends only where the next begins. */
  HecTime time;
  HecTime last_event;
  goffset last_offset;
  gboolean is_torn; /* There is damage within it. */
  gboolean follows_loss;
  gint capability;
  HecCensusDraft census;
} Draft;

typedef struct
{
  guint slot;      /* Where in its process's draft it was last put. */
  guint successor; /* The band that came after it then. */
} BandUse;

typedef struct
{
  const HecLog *log;
  HecHeapProfile *profile;
  Draft *drafts;
  HecInterner *keys; /* Of each band: see HecBandKey. */
  guint8 *key;       /* Room for the longest. */
  GArray *uses;      /* BandUse, for each band */
  guint last_band;
  gboolean may_have_gaps;
} Loader;

/* A census is taken within a major collection, whose live bytes are written at its end. */
static gint64
find_live_bytes (const HecLog *log, guint process, HecTime time)
{
  gsize before = hec_log_count_collections_before (log, time + 1);

  for (gsize i = before; i > 0 && before - i < MAX_OTHER_COLLECTIONS; i--)
    {
      const HecCollection *collection = hec_log_collection (log, i - 1);

      if (hec_log_process_of (log, collection)->index == process)
        return time <= collection->end + HEC_TOLERATED_DISORDER ? collection->live : HEC_NONE;
    }
  return HEC_NONE;
}

static void
close_census (Loader *self, guint process, gboolean whole)
{
  Draft *draft = &self->drafts[process];
  HecCensus census = { .time = draft->time,
                       .live = find_live_bytes (self->log, process, draft->time),
                       .follows_loss = draft->follows_loss };

  whole = whole && !draft->is_torn;
  hec_census_draft_finish (&draft->census, self->profile, process,
                           draft->open && whole ? &census : NULL);
  self->profile->n_incomplete += draft->open && !whole;
  draft->follows_loss = draft->open ? !whole : draft->follows_loss;
  draft->open = draft->is_torn = FALSE;
}

static void
begin_census (Loader *self, guint process, HecTime time)
{
  Draft *draft = &self->drafts[process];

  close_census (self, process, !draft->has_ended_any || self->log->problems->len == 0);
  draft->open = TRUE;

  /* An excerpt can keep one from before its range. */
  draft->time =
      CLAMP (time, self->log->is_excerpt ? 0 : self->log->range.from, self->log->range.to);
}

static gboolean
has_key (const Loader *self, guint band, HecBandKey key, const guint8 *name, gsize size)
{
  gsize stored_size;
  const guint8 *stored = hec_interner_get (self->keys, band, &stored_size);

  return stored_size == sizeof key + size && memcmp (stored, &key, sizeof key) == 0 &&
         memcmp (stored + sizeof key, name, size) == 0;
}

static guint
find_band (Loader *self, guint process, const HecEvent *event)
{
  HecBandKey key = { process, event->kind == HEC_EVENT_HEAP_SAMPLE_COST_CENTRE };
  gsize at = key.is_stack ? HEC_OFFSET (HEAP_SAMPLE_COST_CENTRE, stack)
                          : HEC_OFFSET (HEAP_SAMPLE_STRING, label);
  const guint8 *name = event->payload + at;
  gsize size = key.is_stack
                   ? hec_profile_stack_depth (event, HEC_OFFSET (HEAP_SAMPLE_COST_CENTRE, depth)) *
                         sizeof (guint32)
                   : strnlen ((const char *) name, event->size - at);

  /* Censuses list their bands in much the same order, so a guess saves most lookups. */
  if (self->uses->len > 0)
    {
      guint guess = g_array_index (self->uses, BandUse, self->last_band).successor;

      if (has_key (self, guess, key, name, size))
        return guess;
    }

  memcpy (self->key, &key, sizeof key);
  memcpy (self->key + sizeof key, name, size);

  guint band = hec_interner_add (self->keys, self->key, sizeof key + size);
  if (band == self->uses->len)
    {
      g_array_append_vals (self->profile->bands, &(HecBand){ .process = process }, 1);
      g_array_set_size (self->uses, band + 1);
    }
  g_array_index (self->uses, BandUse, self->last_band).successor = band;
  return band;
}

static void
add_sample (Loader *self, guint process, const HecEvent *event)
{
  self->last_band = find_band (self, process, event);
  hec_census_draft_add (&self->drafts[process].census, self->last_band,
                        &g_array_index (self->uses, BandUse, self->last_band).slot,
                        HEC_READ_QUANTITY (event, HEAP_SAMPLE_STRING, bytes));
}

static void
read_filter (HecHeapProfile *profile, const HecEvent *event)
{
  static const char *const kinds[] = {
    N_ ("the module “%s”"),    N_ ("the closure description “%s”"),
    N_ ("the type “%s”"),      N_ ("the cost centre “%s”"),
    N_ ("stacks with “%s”"),   N_ ("the retainer “%s”"),
    N_ ("the biography “%s”"),
  };
  const guint first = 3;
  g_autoptr (GString) filter = g_string_new (NULL);
  HecField fields[HEC_MAX_FIELDS] = { 0 };

  hec_event_get_fields (event, fields);
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (fields[first + i].size > 0)
      {
        g_autoptr (GString) part = g_string_new (_ (kinds[i]));

        g_string_replace (part, "%s", hec_profile_keep_text (profile->texts, &fields[first + i]),
                          1);
        g_string_append_printf (filter, "%s%s", filter->len > 0 ? ", " : "", part->str);
      }

  profile->filter = filter->len > 0 ? hec_interner_keep (profile->texts, filter->str, -1) : NULL;
}

static void
add_event (Loader *self, const HecEvent *event)
{
  guint process = hec_profile_process_of (self->log, event);
  Draft *draft = &self->drafts[process];

  if (self->may_have_gaps &&
      hec_stream_is_damaged_between (hec_reader_stream (self->log->reader, event->capability),
                                     draft->last_offset, event->offset))
    {
      draft->is_torn = draft->open;
      draft->follows_loss = TRUE;
    }

  draft->last_offset = event->offset;
  draft->last_event = event->time;
  draft->capability = event->capability;
  switch (event->kind)
    {
    case HEC_EVENT_HEAP_PROFILE_BEGIN:
      self->profile->breakdown = HEC_READ (event, HEAP_PROFILE_BEGIN, breakdown);
      read_filter (self->profile, event);
      break;
    case HEC_EVENT_HEAP_SAMPLE_BEGIN:
      begin_census (self, process, event->time);
      break;
    case HEC_EVENT_HEAP_BIOGRAPHY_SAMPLE_BEGIN:
      /* These are all written at exit, so they carry their own time. */
      begin_census (self, process,
                    (HecTime) MIN (HEC_READ (event, HEAP_BIOGRAPHY_SAMPLE_BEGIN, sample_time_ns),
                                   HEC_TIME_MAX));
      break;
    case HEC_EVENT_HEAP_SAMPLE_END:
      self->profile->n_incomplete += !draft->open && draft->has_begun_any;
      close_census (self, process, TRUE);
      draft->has_ended_any = TRUE;
      break;
    default:
      if (draft->open)
        add_sample (self, process, event);
    }
  draft->has_begun_any |= draft->open;
}

/* For a census that is still open when the events run out. */
static gboolean
last_census_is_whole (const Loader *self, const Draft *draft)
{
  const HecReader *reader = self->log->reader;
  const HecStream *stream = hec_reader_stream (reader, draft->capability);

  if (draft->has_ended_any)
    return FALSE;
  return reader->complete || (stream != NULL && stream->indexed.latest > draft->last_event);
}

static gint
compare_censuses (gconstpointer a, gconstpointer b)
{
  const HecCensus *one = a, *other = b;
  return (one->time > other->time) - (one->time < other->time);
}

static gboolean
read_censuses (Loader *self, HecMonitor *monitor, GError **error)
{
  static const HecEventKind kinds[] = {
    HEC_EVENT_HEAP_PROFILE_BEGIN,          HEC_EVENT_HEAP_SAMPLE_BEGIN,
    HEC_EVENT_HEAP_BIOGRAPHY_SAMPLE_BEGIN, HEC_EVENT_HEAP_SAMPLE_COST_CENTRE,
    HEC_EVENT_HEAP_SAMPLE_STRING,          HEC_EVENT_HEAP_SAMPLE_END,
  };
  guint n_processes = self->log->processes->len;
  g_autofree Draft *drafts = g_new0 (Draft, n_processes);

  HecSelection selection;
  HecInterleaver events;

  /* A translation ends every census that is whole, even the first. */
  self->drafts = drafts;
  drafts[0].has_ended_any = self->profile->has_mutator_times;

  hec_selection_init_kinds (&selection, kinds, G_N_ELEMENTS (kinds));
  hec_interleaver_init (&events, self->log->reader, &selection, self->log->range, monitor);
  for (const HecEvent *event; (event = hec_interleaver_next (&events)) != NULL;)
    add_event (self, event);

  gboolean done = hec_interleaver_check (&events, error);
  hec_interleaver_clear (&events);

  for (guint i = 0; i < n_processes; i++)
    {
      const HecStream *stream = hec_reader_stream (self->log->reader, drafts[i].capability);

      close_census (self, i, last_census_is_whole (self, &drafts[i]));
      self->profile->ends_in_loss |=
          drafts[i].follows_loss ||
          (stream != NULL &&
           (hec_reader_known_until (self->log->reader, stream) < self->log->range.to ||
            hec_stream_is_damaged_between (stream, drafts[i].last_offset, G_MAXINT64)));
      g_array_sort (g_ptr_array_index (self->profile->censuses, i), compare_censuses);
      hec_census_draft_clear (&drafts[i].census);
    }
  self->drafts = NULL;
  return done;
}

HecHeapProfile *
hec_heap_profile_load (const HecLog *log, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecHeapProfile) self = hec_heap_profile_new (log->processes->len);
  g_autoptr (HecInterner) keys = hec_interner_new ();
  g_autofree guint8 *key = g_malloc (sizeof (HecBandKey) + G_MAXUINT16);
  g_autoptr (GArray) uses = g_array_new (FALSE, TRUE, sizeof (BandUse));
  Loader loader = { log,
                    self,
                    NULL,
                    keys,
                    key,
                    uses,
                    .may_have_gaps = log->problems->len > 0 || log->reader->n_breaks > 0 };

  self->has_mutator_times = log->format == HEC_FORMAT_HP;
  if (!read_censuses (&loader, monitor, error) || !hec_bands_name (self, keys, log, monitor, error))
    return NULL;
  return g_steal_pointer (&self);
}
