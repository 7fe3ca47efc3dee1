/* Decodes one stream in file order. Any number of cursors may read a stream at once. */
#pragma once

#include "eventlog/event.h"
#include "eventlog/frame.h"
#include "eventlog/reader.h"

#define HEC_CURSOR_READ_SIZE (64 << 10)

/* A step forward in time of more than this, like any step back, is checked before it is believed.
 */
#define HEC_CURSOR_TRUSTED_STEP (10 * HEC_MS)

/* How many events past the end of a range one that was stamped early may yet turn up. */
#define HEC_OVERSHOOT 8

/* Told that a stream's events from @from onwards are missing, until its next event. */
typedef void (*HecGapFunc) (HecTime from, gpointer user_data);

typedef struct
{
  /*< private >*/
  const guint8 *at;
  const guint8 *end;
  const HecEventRule *rules;
  const HecHeader *header;
  gint capability;
  gboolean usual_sizes;
  goffset end_offset;
  HecTime previous;

  const HecStream *stream;
  HecSlider slider;
  guint block;
  HecTime latest;

  /* While indexing. */
  HecStream *index;
  HecMonitor *monitor;
  HecGapFunc on_gap;
  gpointer user_data;
} HecCursor;

/* Starts somewhat before the first event at or after @from. @read_size is 0 for the default. */
void hec_cursor_init (HecCursor *self,
                      const HecReader *reader,
                      const HecStream *stream,
                      HecTime from,
                      gsize read_size);

/* Starts exactly at @from, such as where the index ended before the log grew. */
void hec_cursor_init_at (HecCursor *self,
                         const HecReader *reader,
                         const HecStream *stream,
                         HecCheckpoint from);

/* Starts at the first event that is not indexed, and records checkpoints and problems in @stream.
 * The caller keeps up its counts. Nothing else may use the stream meanwhile. */
void hec_cursor_init_indexing (HecCursor *self,
                               const HecReader *reader,
                               HecStream *stream,
                               HecMonitor *monitor,
                               HecGapFunc on_gap,
                               gpointer user_data);

/* Has @on_gap told of the gaps ahead, as it would be while indexing. */
void hec_cursor_watch_gaps (HecCursor *self, HecGapFunc on_gap, gpointer user_data);

/* While indexing: begins a gap at an event that says that others were lost. */
void hec_cursor_note_loss (HecCursor *self, HecTime from);

/* Frees what it holds. Returns: %FALSE if it stopped early because of an error */
gboolean hec_cursor_finish (HecCursor *self, GError **error);

gboolean hec_cursor_next_checked (HecCursor *self, HecEvent *event);

/* The copy lets the caller's event stay in registers, with only the fields that it reads. */
G_ALWAYS_INLINE static inline gboolean
hec_cursor_take_checked (HecCursor *self, HecEvent *event)
{
  HecEvent copy;

  if (!hec_cursor_next_checked (self, &copy))
    return FALSE;
  *event = copy;
  return TRUE;
}

G_ALWAYS_INLINE static inline gboolean
hec_cursor_take (HecCursor *self, HecEvent *event, guint16 id, guint8 kind, gsize head, gsize size)
{
  const guint8 *at = self->at;
  HecTime time = (HecTime) hec_read_u64 (at + 2);

  *event = (HecEvent){ time,      self->end_offset - (self->end - at),
                       at + head, self->header,
                       size,      self->capability,
                       id,        kind };
  self->at = at + head + size;
  self->previous = time;
  return TRUE;
}

/* Returns: %FALSE at the end of the stream, or on an error */
G_ALWAYS_INLINE static inline gboolean
hec_cursor_next (HecCursor *self, HecEvent *event)
{
  const gsize head = HEC_EVENT_HEAD_SIZE;
  const guint8 *at = self->at;
  gsize left = self->end - at, size;
  HecEventRule rule;
  guint16 id;

  if (G_UNLIKELY (left < head + 10 ||
                  hec_read_u64 (at + 2) - self->previous > HEC_CURSOR_TRUSTED_STEP))
    return hec_cursor_take_checked (self, event);

  /* Three events in four are these. With their sizes as constants behind branches, the processor
   * goes on to the next event without waiting for this one's rule. */
  id = hec_read_u16 (at);
  if (id == HEC_EVENT_RUN_THREAD && self->usual_sizes)
    return hec_cursor_take (self, event, id, HEC_EVENT_RUN_THREAD, head, 4);
  if (id == HEC_EVENT_STOP_THREAD && self->usual_sizes)
    return hec_cursor_take (self, event, id, HEC_EVENT_STOP_THREAD, head, 10);
  if (id == HEC_EVENT_THREAD_WAKEUP && self->usual_sizes)
    return hec_cursor_take (self, event, id, HEC_EVENT_THREAD_WAKEUP, head, 6);

  rule = self->rules[id];
  if (rule.framing == HEC_FRAMING_FIXED && head + rule.size <= left)
    return hec_cursor_take (self, event, id, rule.kind, head, rule.size);
  size = hec_read_u16 (at + head);
  if (rule.framing == HEC_FRAMING_VARIABLE && size >= rule.size && head + 2 + size <= left)
    return hec_cursor_take (self, event, id, rule.kind, head + 2, size);
  return hec_cursor_take_checked (self, event);
}

/* The quick way over a cursor's next events, for as long as they create, run, stop or wake threads
 * and need no check. A loop can keep all of this in registers. */
typedef struct
{
  const guint8 *at;
  const guint8 *end;
  HecTime time; /* Of the last event that was passed. */
} HecSkimmer;

/* Returns: whether the cursor is somewhere that can be skimmed */
static inline gboolean
hec_skimmer_init (HecSkimmer *self, const HecCursor *cursor)
{
  const gssize longest = HEC_EVENT_HEAD_SIZE + 10;

  if (cursor->end - cursor->at <= longest || !cursor->usual_sizes ||
      cursor->header->shifted_stop_codes)
    return FALSE;
  *self = (HecSkimmer){ cursor->at, cursor->end - longest, cursor->previous };
  return TRUE;
}

/* Fills in the time, the id and the payload of the next event. Only those four kinds may be passed.
 * Returns: %FALSE if the event is one for the cursor */
static inline gboolean
hec_skimmer_peek (const HecSkimmer *self, HecEvent *event)
{
  if (self->at > self->end)
    return FALSE;
  event->id = hec_read_u16 (self->at);
  event->time = (HecTime) hec_read_u64 (self->at + 2);
  event->payload = self->at + HEC_EVENT_HEAD_SIZE;
  return (guint64) event->time - self->time <= HEC_CURSOR_TRUSTED_STEP;
}

/* @counts is nullable, and has the number of each kind so far. */
static inline void
hec_skimmer_pass (HecSkimmer *self, const HecEvent *event, HecEventKind kind, guint64 *counts)
{
  if (counts != NULL)
    counts[kind]++;
  self->at = event->payload + (kind == HEC_EVENT_STOP_THREAD     ? 10
                               : kind == HEC_EVENT_THREAD_WAKEUP ? 6
                                                                 : 4);
  self->time = event->time;
}

/* Moves @cursor past what was skimmed. Returns: the number of those bytes */
static inline gssize
hec_skimmer_finish (const HecSkimmer *self, HecCursor *cursor)
{
  gssize size = self->at - cursor->at;

  cursor->at = self->at;
  cursor->previous = self->time;
  return size;
}
