/* A stream is in time order but for a few events that are stamped early, GC_END above all. Each is
 * therefore read in batches, which are sorted, and the end of one batch is held back to be sorted
 * with the next. A heap then picks among the streams. */

#include "config.h"

#include "eventlog/merge.h"

#include "eventlog/cursor.h"

#define BATCH_SIZE 96
#define HELD_BACK 16
#define BATCH_PAYLOAD_SIZE (16 << 10)

/* For all streams together. */
#define BUFFER_BUDGET (16 << 20)
#define MIN_READ_SIZE 2048

typedef struct
{
  HecCursor cursor;
  gboolean drained;
  guint overshoot;

  HecEvent events[BATCH_SIZE];
  guint next;
  guint ready; /* Those before this are in their final order. */
  guint length;

  /* Payloads, copied since the cursor's buffer moves on. Batches use the two in turn. */
  guint8 *store[2];
  gsize store_size[2];
  guint turn;
} Lane;

typedef struct
{
  HecTime time;
  goffset offset;
  Lane *lane;
} Head;

struct HecMerge
{
  HecSelection selection;
  HecMonitor *monitor;
  GError *error;
  HecRange progress;

  GPtrArray *lanes;
  Head *heap;
  guint heap_size;
  gboolean started;
};

void
hec_selection_init (HecSelection *self)
{
  *self = (HecSelection){ .range = { 0, HEC_TIME_MAX } };
  memset (self->kinds, TRUE, sizeof self->kinds);
}

void
hec_selection_init_kinds (HecSelection *self, const HecEventKind *kinds, gsize n_kinds)
{
  *self = (HecSelection){ .range = { 0, HEC_TIME_MAX } };
  for (gsize i = 0; i < n_kinds; i++)
    self->kinds[kinds[i]] = TRUE;
}

/* Makes room for @size more bytes after the @used ones. */
static void
grow_store (Lane *lane, gsize used, gsize size)
{
  guint8 *old = lane->store[lane->turn];
  guint8 *store = g_malloc (2 * (used + size) + 1);

  if (used > 0)
    memcpy (store, old, used);
  for (guint i = 0; i < lane->length; i++)
    lane->events[i].payload = store + (lane->events[i].payload - old);
  g_free (old);
  lane->store[lane->turn] = store;
  lane->store_size[lane->turn] = 2 * (used + size) + 1;
}

/* Returns: the bytes of the store now in use */
static inline gsize
add_event (Lane *lane, const HecEvent *event, gsize used)
{
  guint at = lane->length;
  guint8 *payload;

  if (G_UNLIKELY (used + event->size >= lane->store_size[lane->turn]))
    grow_store (lane, used, event->size);
  payload = memcpy (lane->store[lane->turn] + used, event->payload, event->size);

  for (; at > 0 && G_UNLIKELY (lane->events[at - 1].time > event->time); at--)
    lane->events[at] = lane->events[at - 1];
  lane->events[at] = *event;
  lane->events[at].payload = payload;
  lane->length++;
  return used + event->size;
}

static void
drain (HecMerge *self, Lane *lane)
{
  lane->drained = TRUE;
  hec_cursor_finish (&lane->cursor, self->error == NULL ? &self->error : NULL);
}

static void
report_progress (HecMerge *self, HecTime time)
{
  if (self->error == NULL)
    hec_monitor_report (self->monitor, time - self->progress.from,
                        hec_range_length (self->progress), &self->error);
}

static void
refill (HecMerge *self, Lane *lane)
{
  const HecSelection *selection = &self->selection;
  guint held_end = lane->length;
  gsize used = 0;
  HecEvent event;

  lane->turn ^= 1;
  lane->length = 0;
  for (guint i = lane->next; i < held_end; i++)
    {
      event = lane->events[i];
      used = add_event (lane, &event, used);
    }

  for (guint read = 1; !lane->drained && lane->length < BATCH_SIZE &&
                       (used < BATCH_PAYLOAD_SIZE || lane->length <= HELD_BACK);
       read++)
    {
      if (!hec_cursor_next (&lane->cursor, &event) ||
          (event.time >= selection->range.to && ++lane->overshoot > HEC_OVERSHOOT))
        drain (self, lane);
      else if (selection->kinds[event.kind] && event.time >= selection->range.from &&
               event.time < selection->range.to)
        used = add_event (lane, &event, used);

      /* A long stretch may hold nothing that is wanted. */
      if (G_UNLIKELY (read % 65536 == 0) && !hec_monitor_report (self->monitor, 0, 0, NULL))
        break;
    }

  lane->next = 0;
  lane->ready = lane->drained ? lane->length : MAX (lane->length, HELD_BACK) - HELD_BACK;
  report_progress (self, self->started ? self->heap[0].time : self->progress.from);
}

static inline gboolean
is_before (const Head *a, const Head *b)
{
  return a->time < b->time || (a->time == b->time && a->offset < b->offset);
}

static inline void
sift_down (HecMerge *self, guint at, Head head)
{
  Head *heap = self->heap;

  for (guint child = 2 * at + 1; child < self->heap_size; child = 2 * at + 1)
    {
      child += child + 1 < self->heap_size && is_before (&heap[child + 1], &heap[child]);
      if (!is_before (&heap[child], &head))
        break;
      heap[at] = heap[child];
      at = child;
    }
  heap[at] = head;
}

static inline Head
head_of (Lane *lane)
{
  return (Head){ lane->events[lane->next].time, lane->events[lane->next].offset, lane };
}

static void
build_heap (HecMerge *self)
{
  self->heap = g_new (Head, self->lanes->len);
  for (guint i = 0; i < self->lanes->len && self->error == NULL; i++)
    {
      Lane *lane = g_ptr_array_index (self->lanes, i);

      refill (self, lane);
      if (lane->ready > 0)
        self->heap[self->heap_size++] = head_of (lane);
    }
  for (guint i = self->heap_size / 2; i-- > 0;)
    sift_down (self, i, self->heap[i]);
  self->started = TRUE;
}

const HecEvent *
hec_merge_next (HecMerge *self)
{
  Lane *lane;

  if (G_UNLIKELY (!self->started))
    {
      build_heap (self);
    }
  else if (G_LIKELY (self->heap_size > 0))
    {
      lane = self->heap[0].lane;
      if (G_UNLIKELY (++lane->next == lane->ready))
        refill (self, lane);
      sift_down (self, 0,
                 lane->next < lane->ready ? head_of (lane) : self->heap[--self->heap_size]);
    }

  if (G_UNLIKELY (self->error != NULL))
    self->heap_size = 0;
  if (G_UNLIKELY (self->heap_size == 0))
    return NULL;
  lane = self->heap[0].lane;
  return &lane->events[lane->next];
}

gboolean
hec_merge_check (HecMerge *self, GError **error)
{
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

gboolean
hec_selection_wants_stream (const HecSelection *selection, const HecStream *stream)
{
  if (selection->one_stream && stream->capability != selection->capability)
    return FALSE;
  for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
    if (selection->kinds[kind] && stream->counts[kind] > 0)
      return stream->indexed.latest >= selection->range.from;
  return FALSE;
}

static void
free_lane (gpointer data)
{
  Lane *lane = data;

  if (!lane->drained)
    hec_cursor_finish (&lane->cursor, NULL);
  g_free (lane->store[0]);
  g_free (lane->store[1]);
  g_free (lane);
}

HecMerge *
hec_merge_new (const HecReader *reader, const HecSelection *selection, HecMonitor *monitor)
{
  HecMerge *self = g_new0 (HecMerge, 1);
  gsize read_size =
      CLAMP (BUFFER_BUDGET / reader->streams->len, MIN_READ_SIZE, HEC_CURSOR_READ_SIZE);

  if (selection != NULL)
    self->selection = *selection;
  else
    hec_selection_init (&self->selection);
  self->monitor = monitor;
  self->progress = (HecRange){ self->selection.range.from, self->selection.range.from };
  self->lanes = g_ptr_array_new_with_free_func (free_lane);

  for (guint i = 0; i < reader->streams->len; i++)
    {
      const HecStream *stream = g_ptr_array_index (reader->streams, i);
      Lane *lane;

      if (!hec_selection_wants_stream (&self->selection, stream))
        continue;
      lane = g_new0 (Lane, 1);
      hec_cursor_init (&lane->cursor, reader, stream, self->selection.range.from, read_size);
      g_ptr_array_add (self->lanes, lane);
      self->progress.to =
          MAX (self->progress.to, MIN (stream->indexed.latest, self->selection.range.to));
    }
  return self;
}

void
hec_merge_free (HecMerge *self)
{
  g_ptr_array_unref (self->lanes);
  g_clear_error (&self->error);
  g_free (self->heap);
  g_free (self);
}
