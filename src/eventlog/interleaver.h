/* Events of some kinds, taking the earliest stream's each time. Unlike a HecMerge it copies and
 * sorts nothing, so each capability's events stay in file order, as its track has them. */
#pragma once

#include "eventlog/cursor.h"
#include "eventlog/merge.h"
#include "eventlog/reader.h"

typedef struct
{
  HecEvent event;
  HecCursor cursor;
} HecStrand;

typedef struct
{
  /*< private >*/
  HecSelection selection;
  HecStrand *strands;
  HecStrand **heap; /* The first holds the event that was last yielded. */
  guint heap_size;
  HecTime rival; /* The earliest time in the rest of the heap; HEC_NONE before the first event. */
  gssize until_report; /* In bytes. */
  HecRange progress;
  HecMonitor *monitor;
  GError *error;
} HecInterleaver;

/* Goes by the range and kinds of @selection. A stream starts at its first event in the range, and
 * any that are then stamped earlier come too. Progress is reported as a share of @progress. */
void hec_interleaver_init (HecInterleaver *self,
                           HecReader *reader,
                           const HecSelection *selection,
                           HecRange progress,
                           HecMonitor *monitor);
void hec_interleaver_clear (HecInterleaver *self);

/* Call after the last event. Returns: %FALSE if it was cancelled, or the file could not be read */
gboolean hec_interleaver_check (HecInterleaver *self, GError **error);

/*< private >*/
gboolean hec_interleaver_report (HecInterleaver *self, HecTime time);
const HecEvent *hec_interleaver_switch (HecInterleaver *self, gboolean has_event);

static inline gboolean
hec_interleaver_advance (HecInterleaver *self, HecStrand *strand)
{
  while (hec_cursor_next (&strand->cursor, &strand->event))
    {
      if (G_UNLIKELY ((self->until_report -= HEC_EVENT_HEAD_SIZE) < 0) &&
          !hec_interleaver_report (self, strand->event.time))
        return FALSE;
      if (G_UNLIKELY (strand->event.time >= self->selection.range.to))
        return FALSE;
      if (self->selection.kinds[strand->event.kind])
        return TRUE;
    }
  return FALSE;
}

/* Returns: (nullable): the next event, valid until the next call; %NULL at the end or on failure */
static inline const HecEvent *
hec_interleaver_next (HecInterleaver *self)
{
  gboolean has_event;

  if (G_UNLIKELY (self->heap_size == 0))
    return NULL;
  has_event = self->rival == HEC_NONE || hec_interleaver_advance (self, self->heap[0]);
  if (has_event && self->heap[0]->event.time < self->rival)
    return &self->heap[0]->event;
  return hec_interleaver_switch (self, has_event);
}

/* Lets the caller skim on from the last event, in its stream, while times are before @until.
 * Returns: %FALSE if that cannot be done here */
static inline gboolean
hec_interleaver_begin_skim (const HecInterleaver *self, HecSkimmer *skimmer, HecTime *until)
{
  *until = MIN (self->rival, self->selection.range.to);
  return hec_skimmer_init (skimmer, &self->heap[0]->cursor);
}

static inline void
hec_interleaver_end_skim (HecInterleaver *self, const HecSkimmer *skimmer)
{
  self->until_report -= hec_skimmer_finish (skimmer, &self->heap[0]->cursor);
}
