#include "config.h"

#include "eventlog/marker.h"

#include "base/bytes.h"
#include "base/input-limits.h"

#define HEADER_START HEC_HEADER_MAGIC "hetb"

HecBlockMarker
hec_block_marker_read (const HecFrame *frame)
{
  guint64 closed = hec_read_u64 (frame->payload + 4);
  guint16 capability = hec_read_u16 (frame->payload + 12);
  gboolean sound = frame->time <= closed && closed < HEC_PLAUSIBLE_TIME;

  return (HecBlockMarker){
    .size = hec_read_u32 (frame->payload),
    .opened = sound ? (HecTime) frame->time : HEC_NONE,
    .closed = sound ? (HecTime) closed : HEC_NONE,
    .capability = capability != HEC_NO_CAPABILITY ? capability : HEC_NONE,
  };
}

/* Runtimes stamp these before they make room for them. */
static gboolean
may_precede_its_block (const HecFrame *event)
{
  return event->kind == HEC_EVENT_GC_START || event->kind == HEC_EVENT_GC_END ||
         event->kind == HEC_EVENT_CREATE_MACHINE;
}

static gboolean
is_plausible_marker (HecSlider *slider,
                     const HecHeader *header,
                     goffset offset,
                     const HecFrame *frame)
{
  HecBlockMarker marker = hec_block_marker_read (frame);
  HecFrame first;

  if (marker.closed == HEC_NONE || marker.capability >= HEC_MAX_CAPABILITIES)
    return FALSE;

  first = hec_frame_at (slider, header, offset + (goffset) frame->size, slider->source->size);
  switch (first.type)
    {
    case HEC_FRAME_EVENT:
      return first.time <= (guint64) marker.closed &&
             (first.time >= (guint64) marker.opened || may_precede_its_block (&first));
    case HEC_FRAME_INCOMPLETE:
      return marker.size >= frame->size;
    default:
      return marker.size == frame->size || marker.size == frame->size + first.size;
    }
}

gboolean
hec_is_section_start (HecSlider *slider, const HecHeader *header, goffset offset)
{
  HecFrame frame = hec_frame_at (slider, header, offset, slider->source->size);
  const guint8 *data;

  if (frame.type == HEC_FRAME_BLOCK_MARKER)
    return is_plausible_marker (slider, header, offset, &frame);
  if (frame.type != HEC_FRAME_HEADER)
    return FALSE;
  data = hec_slider_get (slider, offset, strlen (HEADER_START), slider->source->size);
  return data != NULL && memcmp (data, HEADER_START, strlen (HEADER_START)) == 0;
}

gboolean
hec_is_block_end (HecSlider *slider, const HecHeader *header, goffset offset)
{
  goffset size = slider->source->size;

  if (offset < size && hec_frame_at (slider, header, offset, size).type == HEC_FRAME_END_MARKER)
    offset += 2;
  return offset == size || (offset < size && hec_is_section_start (slider, header, offset));
}

gboolean
hec_find_section_start (HecSlider *slider, const HecHeader *header, goffset *offset)
{
  goffset size = slider->source->size;
  goffset stop = MIN (*offset + (goffset) slider->read_size, size - HEC_BLOCK_MARKER_SIZE + 1);

  for (; *offset < stop; ++*offset)
    {
      const guint8 *data = hec_slider_get (slider, *offset, 2, size);
      guint16 id = data != NULL ? hec_read_u16 (data) : 0;

      if ((id == HEC_EVENT_BLOCK_MARKER || id == hec_read_u16 ((const guint8 *) HEADER_START)) &&
          hec_is_section_start (slider, header, *offset))
        return TRUE;
    }
  return FALSE;
}
