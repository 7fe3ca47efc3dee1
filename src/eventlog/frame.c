#include "config.h"

#include "eventlog/frame.h"

#include "base/bytes.h"

/* A torn event keeps a sound id and time, so it takes several in a row to show that bytes are
 * whole. */
#define RUN_LENGTH 3

#define LENGTH_SIZE 2
#define VARIABLE_HEAD_SIZE (HEC_EVENT_HEAD_SIZE + LENGTH_SIZE)

#define INFO_TABLE_ADDRESS_SIZE 8
#define INFO_TABLE_STRINGS 6
#define INFO_TABLE_MAX_SIZE (2 << 20) /* The runtime's buffer. */

void
hec_slider_clear (HecSlider *self)
{
  g_clear_pointer (&self->data, g_free);
  g_clear_error (&self->error);
  self->allocated = self->size = 0;
}

const guint8 *
hec_slider_move (HecSlider *self, goffset offset, gsize size, goffset limit)
{
  if (size == 0)
    return (const guint8 *) "";

  size = MAX (size, MIN (self->read_size, (gsize) (MAX (limit, self->read_ahead) - offset)));
  if (size > self->allocated)
    {
      g_free (self->data);
      self->data = g_malloc (size);
      self->allocated = size;
    }
  self->offset = offset;
  self->size = hec_source_read (self->source, offset, self->data, size, &self->error) ? size : 0;
  return self->error == NULL ? self->data : NULL;
}

/* Returns: the length up to the last string's NUL, or 0 if that is not within @size */
static gsize
measure_info_table (const guint8 *payload, gsize size)
{
  gsize at = INFO_TABLE_ADDRESS_SIZE;

  for (int i = 0; i < INFO_TABLE_STRINGS; i++)
    {
      const guint8 *end = at < size ? memchr (payload + at, 0, size - at) : NULL;
      if (end == NULL)
        return 0;
      at = end - payload + 1;
    }
  return at;
}

/* Some releases of GHC write a length that is one too great, and any lets it wrap at 16 bits. */
static gsize
find_info_table_length (
    HecSlider *slider, const HecHeader *header, goffset offset, goffset limit, gsize stated)
{
  for (gsize length = stated; length <= INFO_TABLE_MAX_SIZE; length += G_MAXUINT16 + 1)
    {
      gsize available = MIN (length + 1, (gsize) (limit - offset));
      const guint8 *payload = hec_slider_get (slider, offset, available, limit);
      gsize real = payload != NULL ? measure_info_table (payload, MIN (length, available)) : 0;

      if (real == 0 && available > length)
        continue;
      if (real == 0 || real == length)
        return length;
      if (real + 1 == length)
        {
          guint next = available >= real + 2 ? hec_read_u16 (payload + real) : HEC_END_MARKER;
          if (next == HEC_END_MARKER || header->rules[next].framing != HEC_FRAMING_UNDECLARED)
            return real;
        }
      break;
    }
  return stated;
}

/* Zeros would otherwise read as the creation of thread 0 at time 0, over and over. */
static gboolean
is_zero_fill (HecSlider *slider, goffset offset, goffset limit)
{
  static const guint8 zeros[HEC_EVENT_HEAD_SIZE + 4];
  const guint8 *data = hec_slider_get (slider, offset, sizeof zeros, limit);

  return data != NULL && memcmp (data, zeros, sizeof zeros) == 0;
}

static HecFrame
frame_event (HecSlider *slider, const HecHeader *header, goffset offset, goffset limit, guint16 id)
{
  HecEventRule rule = header->rules[id];
  gboolean variable =
      rule.framing == HEC_FRAMING_VARIABLE || rule.framing == HEC_FRAMING_INFO_TABLE;
  gsize head_size = variable ? VARIABLE_HEAD_SIZE : HEC_EVENT_HEAD_SIZE;
  const guint8 *data = hec_slider_get (slider, offset, head_size, limit);
  gsize size = variable && data != NULL ? hec_read_u16 (data + HEC_EVENT_HEAD_SIZE) : rule.size;

  if (data != NULL && rule.framing == HEC_FRAMING_INFO_TABLE)
    size = find_info_table_length (slider, header, offset + VARIABLE_HEAD_SIZE, limit, size);

  data = hec_slider_get (slider, offset, head_size + size, limit);
  if (data == NULL)
    return (HecFrame){ HEC_FRAME_INCOMPLETE };

  return (HecFrame){
    .type = rule.framing == HEC_FRAMING_MARKER ? HEC_FRAME_BLOCK_MARKER : HEC_FRAME_EVENT,
    .id = id,
    .kind = size >= rule.size ? rule.kind : HEC_EVENT_UNKNOWN,
    .time = hec_read_u64 (data + 2),
    .payload = data + head_size,
    .payload_size = size,
    .size = head_size + size,
  };
}

HecFrame
hec_frame_at (HecSlider *slider, const HecHeader *header, goffset offset, goffset limit)
{
  const guint8 *data = hec_slider_get (slider, offset, 2, limit);
  guint16 id;

  if (data == NULL)
    return (HecFrame){ HEC_FRAME_INCOMPLETE };

  id = hec_read_u16 (data);
  if (id == HEC_END_MARKER)
    return (HecFrame){ HEC_FRAME_END_MARKER, .size = 2 };
  if (id == 0 && is_zero_fill (slider, offset, limit))
    return (HecFrame){ HEC_FRAME_ZEROS };
  if (header->rules[id].framing != HEC_FRAMING_UNDECLARED)
    return frame_event (slider, header, offset, limit, id);
  if (id == hec_read_u16 ((const guint8 *) HEC_HEADER_MAGIC))
    return (HecFrame){ HEC_FRAME_HEADER };
  return (HecFrame){ HEC_FRAME_GARBAGE };
}

/* This is asked at every damaged byte, so it reads no more than the head. */
static gboolean
has_sound_head (
    HecSlider *slider, const HecHeader *header, goffset offset, goffset limit, HecRange window)
{
  const guint8 *head = hec_slider_get (slider, offset, HEC_EVENT_HEAD_SIZE, limit);

  return head != NULL && header->rules[hec_read_u16 (head)].framing > HEC_FRAMING_MARKER &&
         hec_read_u64 (head + 2) >= (guint64) MAX (window.from, 1) &&
         hec_read_u64 (head + 2) <= (guint64) window.to;
}

static gboolean
starts_run (
    HecSlider *slider, const HecHeader *header, goffset offset, goffset limit, HecRange window)
{
  for (guint n = 0; n < RUN_LENGTH; n++)
    {
      if (!has_sound_head (slider, header, offset, limit, window))
        {
          HecFrameType next =
              n > 0 ? hec_frame_at (slider, header, offset, limit).type : HEC_FRAME_GARBAGE;

          return (n > 0 && offset == limit) || next == HEC_FRAME_BLOCK_MARKER ||
                 (next == HEC_FRAME_END_MARKER && offset + 2 == limit);
        }

      HecFrame frame = hec_frame_at (slider, header, offset, limit);

      /* Most bytes of a log are zeros, so id 0 is the one that damage most often makes up. */
      if (frame.type != HEC_FRAME_EVENT || (n == 0 && frame.id == 0))
        return FALSE;

      offset += (goffset) frame.size;
      window.from = MAX (window.from, (HecTime) frame.time - HEC_TOLERATED_DISORDER);
    }

  return TRUE;
}

goffset
hec_find_event_run (HecSlider *slider,
                    const HecHeader *header,
                    goffset from,
                    goffset until,
                    goffset limit,
                    HecRange window)
{
  while (from < until && slider->error == NULL && !starts_run (slider, header, from, limit, window))
    from++;

  return MIN (from, until);
}
