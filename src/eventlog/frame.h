/* Finds what lies at an offset in a log, and how long it is. */
#pragma once

#include "eventlog/header.h"
#include "eventlog/source.h"

#define HEC_EVENT_HEAD_SIZE 10 /* Its id and time. */
#define HEC_BLOCK_MARKER_SIZE 24
#define HEC_END_MARKER 0xFFFF
#define HEC_NO_CAPABILITY 0xFFFF

/* No clock that a runtime uses reads more than this: 18 years. */
#define HEC_PLAUSIBLE_TIME ((guint64) 1 << 59)

/* A buffer that slides over a source. */
typedef struct
{
  HecSource *source;
  gsize read_size;    /* How much to read at a time. */
  goffset read_ahead; /* A read may go on to here, even past its limit. */
  guint8 *data;
  gsize allocated;
  goffset offset;
  gsize size;
  GError *error; /* Once this is set, nothing more is read. */
} HecSlider;

void hec_slider_clear (HecSlider *self);

/* The slow half of hec_slider_get(). */
const guint8 *hec_slider_move (HecSlider *self, goffset offset, gsize size, goffset limit);

/* Brings in the @size bytes at @offset, reading no further than @limit.
 * Returns: (nullable): them, or %NULL if they go past @limit or cannot be read */
static inline const guint8 *
hec_slider_get (HecSlider *self, goffset offset, gsize size, goffset limit)
{
  if (G_UNLIKELY (offset + (goffset) size > limit || self->error != NULL))
    return NULL;
  if (G_LIKELY (offset >= self->offset && offset + size <= self->offset + self->size && size > 0))
    return self->data + (offset - self->offset);
  return hec_slider_move (self, offset, size, limit);
}

/* One read that takes in this many unwanted bytes is quicker than two. */
#define HEC_SMALL_GAP 4096

typedef enum
{
  HEC_FRAME_EVENT,
  HEC_FRAME_BLOCK_MARKER,
  HEC_FRAME_END_MARKER,
  HEC_FRAME_HEADER,
  HEC_FRAME_ZEROS,
  HEC_FRAME_GARBAGE,
  HEC_FRAME_INCOMPLETE,
} HecFrameType;

typedef struct
{
  HecFrameType type;

  /* For an event or a block marker. */
  guint16 id;
  guint8 kind;
  guint64 time;
  const guint8 *payload; /* Until the slider next moves. */
  gsize payload_size;
  gsize size; /* Of the whole. */
} HecFrame;

HecFrame hec_frame_at (HecSlider *slider, const HecHeader *header, goffset offset, goffset limit);

/* Looks after damage for the next run of well-formed events, whose times ascend within @window.
 * Returns: the first offset from @from to before @until at which one begins, or else @until.
 *   No event of the run goes past @limit. */
goffset hec_find_event_run (HecSlider *slider,
                            const HecHeader *header,
                            goffset from,
                            goffset until,
                            goffset limit,
                            HecRange window);

/* Runtimes read the clock a little before they write some events. */
#define HEC_TOLERATED_DISORDER HEC_MS

/* Bytes that are read out of step give times 256 or more times too great.
 * Returns: the latest time that is believed after @time, where no block marker gives a bound */
static inline HecTime
hec_horizon_after (HecTime time)
{
  return MIN (time, (HecTime) HEC_PLAUSIBLE_TIME / 32) * 16 + HEC_SECOND;
}
