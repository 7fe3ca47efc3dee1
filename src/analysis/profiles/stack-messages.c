/* Three layouts share the same tags, and nothing names the version:
 *
 *                       0.1 and 0.2        0.3 and 0.4        0.5
 *   a thread's id       32 bits            32 bits            64 bits
 *   frames              innermost first    outermost first    outermost first
 *   a located frame     9 bytes            17 bytes           17 bytes
 *   a location          34 bytes           26 bytes           26 bytes
 *
 * Any of these sizes settles the order. A log from before GHC 9.14 has only info tables, which are
 * alike in the first two. There the outer end is the one that changes less from one sample of a
 * thread to its next. */

#include "analysis/profiles/stack-messages.h"

#include "containers/key-map.h"
#include "model/reading.h"

#define ID_AT 2
#define CAPABILITY_AT 2
#define THREAD_AT 6
#define STRING_AT 12
#define LINE_AT 10
#define OLD_LOCATION_SIZE 34
#define LOCATION_SIZE 26
#define FRAME_SIZE 9
#define LOCATED_FRAME_SIZE 17

typedef enum
{
  ORDER_UNKNOWN,
  ORDER_INNERMOST_FIRST,
  ORDER_OUTERMOST_FIRST,
} Order;

typedef struct
{
  HecStackMessages *out;
  Order order;
  HecRawSample sample; /* Its parts so far. */
  gboolean has_parts;
  gboolean is_damaged;
} Reader;

/* Returns: whether @n frames, with located ones of @located_size, are exactly the bytes given */
static gboolean
frames_fit (const guint8 *data, gsize size, guint n, gsize located_size, gboolean *has_located)
{
  gsize at = 0;

  for (; n > 0 && at < size && data[at] >= HEC_FRAME_INFO_TABLE && data[at] <= HEC_FRAME_LOCATED;
       n--)
    {
      *has_located |= data[at] == HEC_FRAME_LOCATED;
      at += data[at] == HEC_FRAME_LOCATED ? located_size : FRAME_SIZE;
    }
  return n == 0 && at == size;
}

static gboolean
add_frames (Reader *self, const guint8 *data, gsize size, guint n)
{
  gboolean has_located = FALSE;
  gboolean is_new = frames_fit (data, size, n, LOCATED_FRAME_SIZE, &has_located);

  if (!is_new && !frames_fit (data, size, n, FRAME_SIZE, &has_located))
    return FALSE;
  if (has_located)
    self->order = is_new ? ORDER_OUTERMOST_FIRST : ORDER_INNERMOST_FIRST;

  for (const guint8 *end = data + size; data < end; data += FRAME_SIZE)
    {
      HecStackFrame frame = { data[0], hec_read_u64 (data + 1) };

      if (frame.kind == HEC_FRAME_LOCATED && is_new)
        {
          frame.location = hec_read_u64 (data + FRAME_SIZE);
          data += LOCATED_FRAME_SIZE - FRAME_SIZE;
        }
      else if (frame.kind == HEC_FRAME_LOCATED)
        {
          frame = (HecStackFrame){ HEC_FRAME_LOCATED, HEC_NO_STACK_ID, frame.id };
        }

      guint32 number = hec_interner_add (self->out->frames, &frame, sizeof frame);
      g_array_append_val (self->out->frame_numbers, number);
    }
  return TRUE;
}

static void
end_sample (Reader *self, gboolean is_whole)
{
  GArray *numbers = self->out->frame_numbers;

  self->sample.n_frames = numbers->len - self->sample.first_frame;
  if (is_whole)
    g_array_append_val (self->out->samples, self->sample);
  else
    g_array_set_size (numbers, self->sample.first_frame);
  self->out->n_damaged += !is_whole;
  self->has_parts = self->is_damaged = FALSE;
}

static void
read_part (Reader *self, const HecEvent *event)
{
  /* No thread has id 0, so these zeros are the upper half of a wide one. */
  gboolean is_wide = hec_event_u32 (event, THREAD_AT) == 0;
  gsize count_at = THREAD_AT + (is_wide ? sizeof (guint64) : sizeof (guint32));
  gsize frames_at = count_at + sizeof (guint16);

  if (event->size < frames_at)
    {
      self->out->n_damaged++;
      return;
    }

  guint32 thread = hec_event_u32 (event, count_at - sizeof (guint32));

  if (self->has_parts && thread != self->sample.thread)
    end_sample (self, FALSE);
  if (!self->has_parts)
    self->sample = (HecRawSample){ event->time, thread, hec_event_u32 (event, CAPABILITY_AT),
                                   self->out->frame_numbers->len };
  if (is_wide)
    self->order = ORDER_OUTERMOST_FIRST;

  self->has_parts = TRUE;
  self->is_damaged |= !add_frames (self, event->payload + frames_at, event->size - frames_at,
                                   hec_event_u16 (event, count_at));
  if (event->payload[1] == HEC_STACK_LAST_PART)
    end_sample (self, !self->is_damaged);
}

static gpointer
dup_id (const HecEvent *event)
{
  return g_memdup2 (&(guint64){ hec_event_u64 (event, ID_AT) }, sizeof (guint64));
}

static void
read_location (Reader *self, const HecEvent *event)
{
  gboolean is_old = event->size == OLD_LOCATION_SIZE;
  HecStackLocation location = {
    hec_event_u32 (event, LINE_AT),
    hec_event_u32 (event, LINE_AT + sizeof (guint32)),
    is_old ? hec_event_u64 (event, event->size - 2 * sizeof (guint64)) : HEC_NO_STACK_ID,
    hec_event_u64 (event, event->size - sizeof (guint64)),
  };

  self->order = is_old ? ORDER_INNERMOST_FIRST : ORDER_OUTERMOST_FIRST;
  g_hash_table_insert (self->out->locations, dup_id (event),
                       g_memdup2 (&location, sizeof location));
}

static void
read_message (gpointer data, const HecEvent *event)
{
  Reader *self = data;

  if (event->size < STRING_AT || event->payload[0] != HEC_STACK_MESSAGE)
    return;

  /* A string's stated length counts characters in some versions, so it is not used. */
  if (event->payload[1] == HEC_STACK_STRING)
    g_hash_table_insert (self->out->strings, dup_id (event), hec_event_dup_text (event, STRING_AT));
  else if (event->payload[1] == HEC_STACK_LOCATION &&
           (event->size == OLD_LOCATION_SIZE || event->size == LOCATION_SIZE))
    read_location (self, event);
  else if (event->payload[1] == HEC_STACK_PART || event->payload[1] == HEC_STACK_LAST_PART)
    read_part (self, event);
}

/* Returns: how many more frames @one and @other share at their start than at their end */
static gint64
compare_ends (const guint32 *numbers, const HecRawSample *one, const HecRawSample *other)
{
  const guint32 *a = numbers + one->first_frame, *b = numbers + other->first_frame;
  gsize n = MIN (one->n_frames, other->n_frames), at_start = 0, at_end = 0;

  while (at_start < n && a[at_start] == b[at_start])
    at_start++;
  while (at_end < n && a[one->n_frames - 1 - at_end] == b[other->n_frames - 1 - at_end])
    at_end++;
  return (gint64) at_start - (gint64) at_end;
}

static gboolean
seems_innermost_first (const HecStackMessages *self)
{
  HecKeyMap previous;
  gint64 for_start = 0;

  hec_key_map_init (&previous);
  for (guint i = 0; i < self->samples->len; i++)
    {
      HecRawSample *sample = &g_array_index (self->samples, HecRawSample, i);
      const HecRawSample *before =
          sample->n_frames > 0 ? hec_key_map_set (&previous, (HecKey){ sample->thread }, sample)
                               : NULL;

      if (before != NULL)
        for_start += compare_ends ((const guint32 *) self->frame_numbers->data, before, sample);
    }
  hec_key_map_clear (&previous, NULL);
  return for_start < 0;
}

HecStackMessages *
hec_stack_messages_read (const HecLog *log, HecMonitor *monitor, GError **error)
{
  static const HecEventKind kind = HEC_EVENT_USER_BINARY_MESSAGE;
  g_autoptr (HecStackMessages) self = g_new (HecStackMessages, 1);
  Reader reader = { self };

  *self = (HecStackMessages){
    hec_interner_new (),
    g_array_new (FALSE, FALSE, sizeof (guint32)),
    g_array_new (FALSE, FALSE, sizeof (HecRawSample)),
    g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free),
    g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, g_free),
  };
  if (!hec_profile_read (log, &kind, 1, read_message, &reader, monitor, error))
    return NULL;

  self->innermost_first = reader.order != ORDER_UNKNOWN ? reader.order == ORDER_INNERMOST_FIRST
                                                        : seems_innermost_first (self);
  return g_steal_pointer (&self);
}

void
hec_stack_messages_free (HecStackMessages *self)
{
  hec_interner_free (self->frames);
  g_array_unref (self->frame_numbers);
  g_array_unref (self->samples);
  g_hash_table_unref (self->strings);
  g_hash_table_unref (self->locations);
  g_free (self);
}
