#include "config.h"

#include "analysis/profiles/heap-profile.h"

#include "analysis/profiles/band-names.h"
#include "eventlog/reader.h"
#include "model/reading.h"

#include <glib/gi18n-lib.h>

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
  GArray *bands;
  GArray *sizes;
} Draft;

typedef struct
{
  const HecLog *log;
  HecHeapProfile *profile;
  Draft *drafts;
  HecInterner *keys; /* Of each band: see HecBandKey. */
  GByteArray *key;
  GArray *slots; /* Where in its process's draft each band was last put. */
} Loader;

static void
clear_census (gpointer data)
{
  HecCensus *census = data;

  g_free (census->bands);
  g_free (census->low);
  g_free (census->high);
}

static void
close_census (Loader *self, guint process, gboolean whole)
{
  Draft *draft = &self->drafts[process];
  guint n = draft->bands->len;

  whole = whole && !draft->is_torn;
  if (draft->open && whole)
    {
      HecCensus census = { draft->time,
                           0,
                           draft->follows_loss,
                           n,
                           g_memdup2 (draft->bands->data, n * sizeof (guint32)),
                           g_new (guint32, n) };

      for (guint i = 0; i < n; i++)
        {
          HecBand *band = &g_array_index (self->profile->bands, HecBand, census.bands[i]);
          gint64 size = g_array_index (draft->sizes, gint64, i);

          if (size > G_MAXUINT32 && census.high == NULL)
            census.high = g_new0 (guint32, n);
          if (census.high != NULL)
            census.high[i] = (guint32) (size >> 32);
          census.low[i] = (guint32) size;
          band->peak = MAX (band->peak, size);
          census.total = hec_profile_add (census.total, size);
        }
      g_array_append_val (g_ptr_array_index (self->profile->censuses, process), census);
    }
  self->profile->n_incomplete += draft->open && !whole;
  draft->follows_loss = draft->open ? !whole : draft->follows_loss;
  draft->open = draft->is_torn = FALSE;
  g_array_set_size (draft->bands, 0);
  g_array_set_size (draft->sizes, 0);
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

static guint
find_band (Loader *self, guint process, const HecEvent *event)
{
  gboolean is_stack = event->kind == HEC_EVENT_HEAP_SAMPLE_COST_CENTRE;
  const guint8 *name = event->payload + (is_stack ? 10 : 9);
  gsize size = is_stack ? hec_profile_stack_depth (event, 9) * sizeof (guint32)
                        : strnlen ((const char *) name,
                                   event->size - HEC_OFFSET (HEAP_SAMPLE_STRING, label));

  g_byte_array_set_size (self->key, sizeof (HecBandKey) + size);
  memcpy (self->key->data, &(HecBandKey){ process, is_stack }, sizeof (HecBandKey));
  memcpy (self->key->data + sizeof (HecBandKey), name, size);

  guint band = hec_interner_add (self->keys, self->key->data, self->key->len);
  if (band == self->slots->len)
    {
      g_array_append_vals (self->profile->bands, &(HecBand){ .process = process }, 1);
      g_array_set_size (self->slots, band + 1);
    }
  return band;
}

static void
add_sample (Loader *self, guint process, const HecEvent *event)
{
  Draft *draft = &self->drafts[process];
  guint32 band = find_band (self, process, event);
  guint *slot = &g_array_index (self->slots, guint, band);
  gint64 size = HEC_READ_QUANTITY (event, HEAP_SAMPLE_STRING, bytes);

  /* Types of one name from different modules come as separate samples. */
  if (*slot < draft->bands->len && g_array_index (draft->bands, guint32, *slot) == band)
    {
      gint64 *sum = &g_array_index (draft->sizes, gint64, *slot);
      *sum = hec_profile_add (*sum, size);
      return;
    }
  *slot = draft->bands->len;
  g_array_append_val (draft->bands, band);
  g_array_append_val (draft->sizes, size);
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

  profile->filter = filter->len > 0 ? g_string_chunk_insert (profile->texts, filter->str) : NULL;
}

static void
add_event (gpointer data, const HecEvent *event)
{
  Loader *self = data;
  guint process = hec_profile_process_of (self->log, event);
  Draft *draft = &self->drafts[process];

  if (hec_stream_is_damaged_between (hec_reader_stream (self->log->reader, event->capability),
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

  self->drafts = drafts;
  for (guint i = 0; i < n_processes; i++)
    {
      GArray *censuses = g_array_new (FALSE, FALSE, sizeof (HecCensus));

      g_array_set_clear_func (censuses, clear_census);
      g_ptr_array_add (self->profile->censuses, censuses);
      drafts[i].bands = g_array_new (FALSE, FALSE, sizeof (guint32));
      drafts[i].sizes = g_array_new (FALSE, FALSE, sizeof (gint64));
    }

  gboolean done =
      hec_profile_read (self->log, kinds, G_N_ELEMENTS (kinds), add_event, self, monitor, error);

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
      g_array_unref (drafts[i].bands);
      g_array_unref (drafts[i].sizes);
    }
  self->drafts = NULL;
  return done;
}

HecHeapProfile *
hec_heap_profile_load (const HecLog *log, HecMonitor *monitor, GError **error)
{
  g_autoptr (HecHeapProfile) self = g_atomic_rc_box_new0 (HecHeapProfile);
  g_autoptr (HecInterner) keys = hec_interner_new ();
  g_autoptr (GByteArray) key = g_byte_array_new ();
  g_autoptr (GArray) slots = g_array_new (FALSE, TRUE, sizeof (guint));
  Loader loader = { log, self, NULL, keys, key, slots };

  self->bands = g_array_new (FALSE, FALSE, sizeof (HecBand));
  self->censuses = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  self->texts = g_string_chunk_new (4096);
  if (!read_censuses (&loader, monitor, error) || !hec_bands_name (self, keys, log, monitor, error))
    return NULL;
  return g_steal_pointer (&self);
}

HecHeapProfile *
hec_heap_profile_ref (HecHeapProfile *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_profile (gpointer data)
{
  HecHeapProfile *self = data;

  g_array_unref (self->bands);
  g_ptr_array_unref (self->censuses);
  g_string_chunk_free (self->texts);
}

void
hec_heap_profile_unref (HecHeapProfile *self)
{
  g_atomic_rc_box_release_full (self, clear_profile);
}

const char *
hec_heap_profile_describe_breakdown (const HecHeapProfile *self)
{
  static const char *const names[] = {
    N_ ("by cost centre"),  N_ ("by module"),     N_ ("by closure description"),
    N_ ("by type"),         N_ ("by retainer"),   N_ ("by biography"),
    N_ ("by closure type"), N_ ("by info table"), N_ ("by era"),
  };
  guint index = self->breakdown - 1;

  return index < G_N_ELEMENTS (names) ? _ (names[index]) : NULL;
}

const char *
hec_heap_profile_explain_addresses (const HecHeapProfile *self)
{
  if (self->n_bare_addresses == 0)
    return NULL;

  return self->has_info_tables
             ? _ ("a bare address is from a library that was built without -finfo-table-map")
             : _ ("to name these addresses, build with -finfo-table-map "
                  "-fdistinct-constructor-tables");
}
