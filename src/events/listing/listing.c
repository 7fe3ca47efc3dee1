#include "config.h"

#include "events/listing/listing.h"

#include "eventlog/cursor.h"
#include "events/listing/grouper.h"
#include "events/text/event-json.h"
#include "events/text/field-text.h"
#include "output/append.h"

#define GROUPER_BATCH_SIZE (15 << 20)
#define READ_BUDGET (16 << 20)
#define NO_GROUP G_MININT64

/* A stream that is being read in the order of the file. */
typedef struct
{
  HecCursor cursor;
  HecEvent next;
} Reading;

struct HecListing
{
  const HecLog *log;
  HecSink *sink;
  gboolean json;
  HecSieve sieve;
  HecFormatter *formatter;
  GString *scratch;
  gint64 group; /* The one whose heading was written last. */
  GPtrArray *readings;
};

static void
free_reading (gpointer data)
{
  hec_cursor_finish (&((Reading *) data)->cursor, NULL);
  g_free (data);
}

HecListing *
hec_listing_new (const HecLog *log, const HecQuery *query, gboolean json, HecSink *sink)
{
  HecListing *self = g_new (HecListing, 1);

  *self = (HecListing){
    .log = log,
    .sink = sink,
    .json = json,
    .formatter = hec_formatter_new (sink->is_terminal && !json),
    .scratch = g_string_new (NULL),
    .group = NO_GROUP,
    .readings = g_ptr_array_new_with_free_func (free_reading),
  };
  hec_sieve_init (&self->sieve, log, query, json, NULL);
  return self;
}

void
hec_listing_free (HecListing *self)
{
  hec_sieve_clear (&self->sieve);
  hec_formatter_free (self->formatter);
  g_string_free (self->scratch, TRUE);
  g_ptr_array_unref (self->readings);
  g_free (self);
}

guint64
hec_listing_count_undecided (const HecListing *self)
{
  return self->sieve.search.n_undecided;
}

static inline void
append_event (HecListing *self, const HecEvent *event, gboolean indent, GString *out)
{
  if (self->json)
    {
      HecJson json = { out };

      hec_json_begin_object (&json, NULL);
      hec_event_write_json (event, self->sieve.thread, self->formatter, self->scratch, &json);
      hec_json_end_object (&json);
      return;
    }
  if (indent)
    hec_append (out, "  ", 2);
  hec_formatter_line (self->formatter, event, out);
  hec_append (out, "\n", 1);
}

/* Read from the header's bytes, which unlike its table keep the declared order and sizes. */
static void
write_types (HecListing *self, const HecHeader *header)
{
  const guint8 *at = (const guint8 *) g_bytes_get_data (header->bytes, NULL) + strlen ("hdrbhetb");
  GString *out = self->sink->text;

  while (memcmp (at, "etb", 4) == 0)
    {
      guint size = hec_read_u16 (at + 6);
      gsize length = hec_read_u32 (at + 8);

      g_string_append_printf (out, "%u: ", hec_read_u16 (at + 4));
      hec_append_log_text (out, at + 12, length, self->sink->is_terminal);
      if (size == HEC_VARIABLE_SIZE)
        g_string_append (out, " (size variable)\n");
      else
        g_string_append_printf (out, " (size %u)\n", size);
      at += 12 + length;
      at += 4 + hec_read_u32 (at) + sizeof "ete";
    }
}

static void
enter_group (HecListing *self, gint64 group)
{
  if (self->json || self->group == group)
    return;

  self->group = group;
  g_string_append (self->sink->text, group == HEC_NONE ? "Nothing" : "Just ");
  if (group != HEC_NONE)
    hec_append_decimal (self->sink->text, group);
  g_string_append_c (self->sink->text, '\n');
}

static gboolean
write_selection (HecListing *self,
                 const HecSelection *selection,
                 gboolean grouped,
                 HecMonitor *monitor,
                 GError **error)
{
  g_autoptr (HecMerge) merge = hec_merge_new (self->log->reader, selection, monitor);

  for (const HecEvent *event; (event = hec_merge_next (merge)) != NULL;)
    if (hec_sieve_accepts (&self->sieve, event))
      {
        if (grouped)
          enter_group (self, event->capability);
        append_event (self, event, grouped, self->sink->text);
        if (!hec_sink_drain (self->sink))
          break;
      }
  return hec_merge_check (merge, error);
}

static gboolean
is_selected (const HecSelection *selection, gint capability)
{
  return !selection->one_stream || selection->capability == capability;
}

static gboolean
write_by_capability (HecListing *self, HecMonitor *monitor, GError **error)
{
  HecSelection one = self->sieve.selection;

  one.one_stream = TRUE;
  for (one.capability = HEC_NONE; hec_reader_stream (self->log->reader, one.capability) != NULL;
       one.capability++)
    if (is_selected (&self->sieve.selection, one.capability) &&
        !write_selection (self, &one, TRUE, monitor, error))
      return FALSE;
  return TRUE;
}

/* ghc-events goes by the running thread for all but the scheduler's own events, and gives a
 * wake-up from another capability to nobody. */
static gint64
get_thread_group (const HecSieve *sieve, const HecEvent *event)
{
  switch (event->kind)
    {
    case HEC_EVENT_CREATE_THREAD:
    case HEC_EVENT_CREATE_SPARK_THREAD:
    case HEC_EVENT_STOP_THREAD:
    case HEC_EVENT_THREAD_RUNNABLE:
    case HEC_EVENT_MIGRATE_THREAD:
      return sieve->thread;
    case HEC_EVENT_THREAD_WAKEUP:
      return HEC_READ (event, THREAD_WAKEUP, other_capability) == event->capability ? sieve->thread
                                                                                    : HEC_NONE;
    default:
      return sieve->running;
    }
}

static gboolean
write_group (gint64 key, const char *text, gsize length, gpointer user_data)
{
  HecListing *self = user_data;

  enter_group (self, key);
  hec_append (self->sink->text, text, length);
  return hec_sink_drain (self->sink);
}

static gboolean
write_by_thread (HecListing *self, HecMonitor *monitor, GError **error)
{
  const HecQuery *query = self->sieve.query;
  g_autoptr (HecGrouper) grouper = hec_grouper_new (GROUPER_BATCH_SIZE);
  g_autoptr (GString) line = g_string_new (NULL);

  hec_sieve_clear (&self->sieve);
  hec_sieve_init (&self->sieve, self->log, query, TRUE, monitor);

  g_autoptr (HecMerge) merge = hec_merge_new (self->log->reader, &self->sieve.selection, monitor);
  for (const HecEvent *event; (event = hec_merge_next (merge)) != NULL;)
    if (hec_sieve_accepts (&self->sieve, event))
      {
        append_event (self, event, TRUE, g_string_truncate (line, 0));
        if (!hec_grouper_add (grouper, get_thread_group (&self->sieve, event), line, error))
          return FALSE;
      }
  return hec_merge_check (merge, error) && hec_grouper_finish (grouper, write_group, self, error);
}

gboolean
hec_listing_write (
    HecListing *self, HecListingOrder order, gboolean headings, HecMonitor *monitor, GError **error)
{
  static const char *const titles[] = { "\nEvents:\n", "\nThread Indexed Events:\n",
                                        "\nCap Indexed Events:\n" };
  gboolean written;

  if (headings)
    {
      g_string_append (self->sink->text, "Event Types:\n");
      write_types (self, g_ptr_array_index (self->log->reader->headers, 0));
      g_string_append (self->sink->text, titles[order]);
    }

  if (order == HEC_LISTING_BY_THREAD)
    written = write_by_thread (self, monitor, error);
  else if (order == HEC_LISTING_BY_CAPABILITY)
    written = write_by_capability (self, monitor, error);
  else
    written = write_selection (self, &self->sieve.selection, FALSE, monitor, error);

  if (headings)
    g_string_append_c (self->sink->text, '\n');
  return written;
}

static int
compare_readings (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const Reading *one = a, *other = b;

  return (one->next.offset > other->next.offset) - (one->next.offset < other->next.offset);
}

/* Puts @reading back in @queue if it has another event at @limit or beyond, having written those
 * before. Returns: %FALSE if the file could not be read */
static gboolean
write_until (HecListing *self,
             Reading *reading,
             gboolean has_next,
             goffset limit,
             GSequence *queue,
             GError **error)
{
  HecRange range = self->sieve.selection.range;
  const HecEvent *event = &reading->next;

  for (; has_next && event->offset < limit;
       has_next = hec_cursor_next (&reading->cursor, &reading->next))
    if (event->time >= range.from && event->time < range.to &&
        hec_sieve_accepts (&self->sieve, event))
      {
        append_event (self, event, FALSE, self->sink->text);
        if (!hec_sink_drain (self->sink))
          return TRUE;
      }

  if (has_next)
    g_sequence_insert_sorted (queue, reading, compare_readings, NULL);
  return reading->cursor.slider.error == NULL || hec_cursor_finish (&reading->cursor, error);
}

/* The cursors are kept between calls, and carry on into whatever their streams have gained. */
gboolean
hec_listing_write_new (HecListing *self, GError **error)
{
  const HecReader *reader = self->log->reader;
  g_autoptr (GSequence) queue = g_sequence_new (NULL);

  for (guint i = 0; i < reader->streams->len; i++)
    {
      const HecStream *stream = g_ptr_array_index (reader->streams, i);
      Reading *reading;

      if (i == self->readings->len)
        {
          reading = g_new (Reading, 1);
          hec_cursor_init (&reading->cursor, reader, stream, self->sieve.selection.range.from,
                           MIN (READ_BUDGET / reader->streams->len, HEC_CURSOR_READ_SIZE));
          g_ptr_array_add (self->readings, reading);
        }
      reading = g_ptr_array_index (self->readings, i);
      if (is_selected (&self->sieve.selection, stream->capability) &&
          !write_until (self, reading, hec_cursor_next (&reading->cursor, &reading->next), 0, queue,
                        error))
        return FALSE;
    }

  while (!g_sequence_is_empty (queue))
    {
      Reading *first = g_sequence_get (g_sequence_get_begin_iter (queue));
      goffset limit = G_MAXINT64;

      g_sequence_remove (g_sequence_get_begin_iter (queue));
      if (!g_sequence_is_empty (queue))
        limit = ((Reading *) g_sequence_get (g_sequence_get_begin_iter (queue)))->next.offset;
      if (!write_until (self, first, TRUE, limit, queue, error))
        return FALSE;
    }
  return TRUE;
}
