/* Decodes one stream in file order. Any number of cursors may read a stream at once. */
#pragma once

#include "eventlog/event.h"
#include "eventlog/frame.h"
#include "eventlog/reader.h"

#define HEC_CURSOR_READ_SIZE (64 << 10)

/* A step forward in time of more than this, like any step back, is checked before it is believed.
 */
#define HEC_CURSOR_TRUSTED_STEP (10 * HEC_MS)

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

/* Starts at the first event that is not indexed, and records checkpoints and problems in @stream.
 * Nothing else may use the stream meanwhile. */
void hec_cursor_init_indexing (HecCursor *self,
                               const HecReader *reader,
                               HecStream *stream,
                               HecMonitor *monitor,
                               HecGapFunc on_gap,
                               gpointer user_data);

/* Has @on_gap told of the gaps ahead, as it would be while indexing. */
void hec_cursor_watch_gaps (HecCursor *self, HecGapFunc on_gap, gpointer user_data);

/* Frees what it holds. Returns: %FALSE if it stopped early because of an error */
gboolean hec_cursor_finish (HecCursor *self, GError **error);

gboolean hec_cursor_next_checked (HecCursor *self, HecEvent *event);

/* Returns: %FALSE at the end of the stream, or on an error */
static inline gboolean
hec_cursor_next (HecCursor *self, HecEvent *event)
{
  const guint8 *at = self->at;
  gsize left = self->end - at;

  if (G_LIKELY (left >= HEC_EVENT_HEAD_SIZE + 2))
    {
      guint16 id = hec_read_u16 (at);
      guint64 time = hec_read_u64 (at + 2);
      HecEventRule rule = self->rules[id];
      gsize head = HEC_EVENT_HEAD_SIZE, size = rule.size;

      if (rule.framing == HEC_FRAMING_VARIABLE)
        {
          size = hec_read_u16 (at + head);
          head += 2;
        }
      if (G_LIKELY (rule.framing >= HEC_FRAMING_FIXED && size >= rule.size && head + size <= left &&
                    time - self->previous <= HEC_CURSOR_TRUSTED_STEP))
        {
          *event = (HecEvent){ (HecTime) time,
                               self->end_offset - (goffset) left,
                               at + head,
                               self->header,
                               size,
                               self->capability,
                               id,
                               rule.kind };
          self->at = at + head + size;
          self->previous = (HecTime) time;
          return TRUE;
        }
    }
  return hec_cursor_next_checked (self, event);
}
