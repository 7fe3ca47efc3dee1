#include "config.h"

#include "eventlog/interleaver.h"

/* For all streams together. */
#define BUFFER_BUDGET (16 << 20)

#define REPORT_INTERVAL (1 << 20) /* bytes, roughly */

/* A range that ends early may hold little of each stream. */
#define PART_READ_SIZE (16 << 10)

static inline gboolean
is_before (const HecStrand *a, const HecStrand *b)
{
  return G_LIKELY (a->event.time != b->event.time) ? a->event.time < b->event.time
                                                   : a->event.offset < b->event.offset;
}

static inline void
sift_down (HecInterleaver *self, guint at)
{
  HecStrand **heap = self->heap, *strand = heap[at];

  for (guint child = 2 * at + 1; child < self->heap_size; child = 2 * at + 1)
    {
      child += child + 1 < self->heap_size && is_before (heap[child + 1], heap[child]);
      if (!is_before (heap[child], strand))
        break;
      heap[at] = heap[child];
      at = child;
    }
  heap[at] = strand;
}

static void
end_strand (HecInterleaver *self, HecStrand *strand)
{
  hec_cursor_finish (&strand->cursor, self->error == NULL ? &self->error : NULL);
}

static void
end_all (HecInterleaver *self)
{
  while (self->heap_size > 0)
    end_strand (self, self->heap[--self->heap_size]);
}

const HecEvent *
hec_interleaver_switch (HecInterleaver *self, gboolean has_event)
{
  if (G_UNLIKELY (!has_event))
    {
      end_strand (self, self->heap[0]);
      self->heap[0] = self->heap[--self->heap_size];
      if (self->error != NULL)
        end_all (self);
      if (self->heap_size == 0)
        return NULL;
    }

  sift_down (self, 0);
  self->rival = HEC_TIME_MAX;
  for (guint child = 1; child <= 2 && child < self->heap_size; child++)
    self->rival = MIN (self->rival, self->heap[child]->event.time);
  return &self->heap[0]->event;
}

gboolean
hec_interleaver_report (HecInterleaver *self, HecTime time)
{
  self->until_report = REPORT_INTERVAL;
  return self->error == NULL &&
         hec_monitor_report (self->monitor, time - self->progress.from,
                             hec_range_length (self->progress), &self->error);
}

static gboolean
has_kinds (const HecStream *stream, const HecSelection *selection)
{
  for (guint kind = 0; kind < HEC_N_EVENT_KINDS; kind++)
    if (selection->kinds[kind] && stream->counts[kind] > 0)
      return TRUE;
  return FALSE;
}

static gboolean
find_first_event (HecInterleaver *self, HecStrand *strand)
{
  while (hec_interleaver_advance (self, strand))
    if (strand->event.time >= self->selection.range.from)
      return TRUE;
  return FALSE;
}

void
hec_interleaver_init (HecInterleaver *self,
                      HecReader *reader,
                      const HecSelection *selection,
                      HecRange progress,
                      HecMonitor *monitor)
{
  GPtrArray *streams = reader->streams;
  gsize read_size = selection->range.to < HEC_TIME_MAX ? PART_READ_SIZE : HEC_CURSOR_READ_SIZE;

  *self = (HecInterleaver){
    .selection = *selection,
    .strands = g_new (HecStrand, streams->len),
    .heap = g_new (HecStrand *, streams->len),
    .rival = HEC_NONE,
    .until_report = REPORT_INTERVAL,
    .progress = progress,
    .monitor = monitor,
  };
  for (guint i = 0; i < streams->len && self->error == NULL; i++)
    {
      HecStrand *strand = &self->strands[i];

      if (!has_kinds (g_ptr_array_index (streams, i), selection))
        continue;
      hec_cursor_init (&strand->cursor, reader, g_ptr_array_index (streams, i),
                       selection->range.from, MIN (BUFFER_BUDGET / streams->len, read_size));
      if (find_first_event (self, strand))
        self->heap[self->heap_size++] = strand;
      else
        end_strand (self, strand);
    }
  for (guint i = self->heap_size / 2; i-- > 0;)
    sift_down (self, i);
}

gboolean
hec_interleaver_check (HecInterleaver *self, GError **error)
{
  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

void
hec_interleaver_clear (HecInterleaver *self)
{
  end_all (self);
  g_clear_error (&self->error);
  g_free (self->strands);
  g_free (self->heap);
}
